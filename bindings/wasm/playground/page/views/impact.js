// The cells that matter, from dungeon_impact.

import { annotate, nameOf, placeOf } from "../board.js";
import { make, table } from "../dom.js";
import { keyOf } from "../tiles.js";

/** @import { Row } from "../../types.js" */
/** @import { View } from "../solving.js" */

const MOST_CELLS = 1000;

/**
 * @param {Row} cell
 * @param {"if_empty" | "if_wall"} column
 */
function outcome(cell, column) {
  return cell.exact === "0" ? "unknown" : cell[column] ?? "no win";
}

/**
 * @param {Row[]} cells
 * @param {string | null} best
 */
function markCells(cells, best) {
  const byKey = new Map(cells.map((cell) => [keyOf(placeOf(cell)), cell]));
  annotate((place) => {
    const cell = byKey.get(keyOf(place));
    if (!cell) return cells.length < MOST_CELLS ? { style: "idle" } : undefined;
    const words = `if empty ${outcome(cell, "if_empty")}, if a wall ${outcome(cell, "if_wall")}`;
    if (cell.exact === "0") return { badge: "?", words };
    const badge = cell.if_empty === best ? undefined : `→ ${cell.if_empty ?? "∞"}`;
    return { style: "route", badge, words };
  });
}

/** @type {View} */
export async function showImpact(inquiry) {
  const args = inquiry.args({ hp: null, route: null });
  const [{ status, best }] = await inquiry.rows(`SELECT status, best FROM dungeon_solve(${args})`);
  if (status !== "exact" && status !== "unwinnable") {
    const why = "The least health is not settled, so nothing can be compared. Try more effort.";
    return [make("p", { className: "hint" }, why)];
  }
  const cells = await inquiry.rows(
    `SELECT * FROM dungeon_impact(${args})
     WHERE NOT exact OR if_empty IS NOT ${best} OR if_wall IS NOT ${best} LIMIT ${MOST_CELLS}`);
  markCells(cells, best);
  const rows = cells.map((cell) => [
    nameOf(placeOf(cell)), cell.tile ?? cell.value ?? "",
    outcome(cell, "if_empty"), outcome(cell, "if_wall"),
  ]);
  const now = best === null ? "The level cannot be won." : `The level needs ${best}.`;
  if (!rows.length) return [make("p", {}, `${now} Emptying or walling one cell changes nothing.`)];
  const which = rows.length < MOST_CELLS ? "These cells" : `These first ${MOST_CELLS} cells`;
  return [
    make("p", {}, `${now} ${which} change that. An arrow gives the need if the cell were empty.`),
    table(["Cell", "Holds", "If empty", "If a wall"], rows),
  ];
}
