// The cells that matter, from dungeon_impact, and the walls that do.

import { cellAt, keyOf, placesWhere } from "../../boards.js";
import { annotate, nameOf, placeOf } from "../board.js";
import { counted, hint, hints, make, table } from "../dom.js";
import { argumentsOf, literal } from "../sql.js";
import { tileAt, unmarkedEnds } from "../tiles.js";
import { heldToRoute, withOverrides } from "./route.js";

/** @import { Place, Row } from "../../types.js" */
/** @import { Draft } from "../edits.js" */
/** @import { Inquiry } from "../inquiry.js" */
/** @import { View } from "../solving.js" */

const MOST_CELLS = 1000;
const MOST_WALLS = 300;

const SIDES = [[0, 1], [1, 0], [0, -1], [-1, 0]];
const CORNERS = [[1, 1], [1, -1], [-1, 1], [-1, -1]];

/**
 * The walls whose opening can matter. An empty cell gives nothing, so it helps only as a start, a
 * goal, or a way from one open neighbour to another.
 * @param {Draft} draft
 */
function wallsToTry(draft) {
  const { board, rules } = draft;
  const ends = [...unmarkedEnds(draft, "start"), ...unmarkedEnds(draft, "goal")].map(keyOf);
  const moves = rules.moves === "eight" ? [...SIDES, ...CORNERS] : SIDES;
  const isOpen = (/** @type {Place} */ place) =>
    cellAt(board, place) !== undefined && tileAt(draft, place) !== null;
  const ways = (/** @type {Place} */ { floor, row, col }) =>
    moves.filter(([down, across]) => isOpen({ floor, row: row + down, col: col + across })).length;
  return placesWhere(board, () => true)
    .filter((place) => !isOpen(place) && (ways(place) > 1 || ends.includes(keyOf(place))));
}

/**
 * Rows like those of dungeon_impact, from solving the level with each wall open.
 * @param {Inquiry} inquiry
 * @param {Place[]} walls
 * @param {string | null} best
 */
function openedWalls(inquiry, walls, best) {
  const changes = { hp: null, title: null, show: null, ...withOverrides(inquiry, []) };
  const [grid, rules] = argumentsOf(inquiry.level, inquiry.rules, changes);
  const places = JSON.stringify(walls.map(({ floor, row, col }) => [floor, row, col]));
  return inquiry.rows(
    `SELECT wall.value ->> 0 AS floor, wall.value ->> 1 AS row, wall.value ->> 2 AS col,
            'wall' AS tile, best AS if_empty, ${best} AS if_wall,
            status IN ('exact', 'unwinnable') AS exact
     FROM json_each(${literal(places)}) AS wall, dungeon_solve(${grid},
       json_insert(${rules}, '$.overrides[#]', json_object('at', json(wall.value), 'tile', 0)))
     WHERE playground_progress(wall.value ->> 0, wall.value ->> 1, wall.value ->> 2)
       AND status <> 'invalid' AND (NOT exact OR best IS NOT ${best})`);
}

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
    const badge = cell.if_empty === best ? undefined : `→${cell.if_empty ?? "∞"}`;
    return { style: "route", badge, words };
  });
}

/**
 * What the table leaves open.
 * @param {Row[]} cells
 * @param {number} untried the number of walls
 */
function caveats(cells, untried) {
  const unknown = cells.filter(({ exact }) => exact === "0").length;
  return hints(
    unknown > 0 && `For ${counted(unknown, "cell")}, marked ? and unknown, the search ran out `
      + "before it was settled. They may or may not matter: more Effort may tell.",
    cells.length >= MOST_CELLS && `Only the first ${MOST_CELLS} cells are listed.`,
    untried > 0 && `Only the first ${MOST_WALLS} walls were opened, and ${untried} were not.`);
}

/** @type {View} */
export async function showImpact(inquiry) {
  const { refusal, changes, steps } = await heldToRoute(inquiry);
  if (refusal) return refusal;
  const args = inquiry.args({ ...changes, hp: null });
  const [{ status, best }] = await inquiry.rows(`SELECT status, best FROM dungeon_solve(${args})`);
  if (status !== "exact" && status !== "unwinnable") {
    return [hint("The least health is not settled, so nothing can be compared. Try more Effort.")];
  }
  const { level, rules, layout: { board } } = inquiry;
  const walls = board && rules && !steps ? wallsToTry({ board, rules, text: level.rules }) : [];
  const cells = [
    ...await inquiry.rows(
      `SELECT * FROM dungeon_impact(${args}) WHERE playground_progress(floor, row, col)
       AND (NOT exact OR if_empty IS NOT ${best} OR if_wall IS NOT ${best}) LIMIT ${MOST_CELLS}`),
    ...walls.length ? await openedWalls(inquiry, walls.slice(0, MOST_WALLS), best) : [],
  ];
  markCells(cells, best);
  const subject = steps ? "The given route" : "The level";
  const now = best === null ? "The level cannot be won." : `${subject} needs ${best}.`;
  const notes = caveats(cells, walls.length - MOST_WALLS);
  if (!board) notes.push(hint("The level is too large for its walls to be opened."));
  if (!cells.length) {
    return [make("p", {}, `${now} Emptying or walling one cell changes nothing.`), ...notes];
  }
  const rows = cells.map((cell) => [
    nameOf(placeOf(cell)), cell.tile ?? cell.value ?? "",
    outcome(cell, "if_empty"), outcome(cell, "if_wall"),
  ]);
  return [
    make("p", {}, `${now} These cells change that. An arrow is the need if the cell were empty.`),
    table(["Cell", "Holds", "If empty", "If a wall"], rows),
    ...notes,
  ];
}
