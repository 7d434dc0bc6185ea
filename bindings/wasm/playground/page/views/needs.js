// The DP table, written on the board.

import { annotate } from "../board.js";
import { make } from "../dom.js";

/** @import { Inquiry } from "../inquiry.js" */
/** @import { View } from "../solving.js" */

const RECURRENCE = "need = max(alive_at, min(right, below) − value)";

/** @param {Inquiry} inquiry */
export function canShowNeeds(inquiry) {
  return (inquiry.rule("moves") ?? '"right_down"') === '"right_down"';
}

/** @type {View} */
export async function showNeeds(inquiry) {
  if (!canShowNeeds(inquiry)) {
    return [make("p", { className: "hint" }, "The DP table is for moves right and down. A hero who "
      + "moves freely needs more than a number a cell: what he has used up matters too.")];
  }
  const args = inquiry.args({ moves: null, route: null, terrain: null, effort: null });
  const lines = !inquiry.layout.board ? [] : await inquiry.rows(
    `SELECT group_concat(ifnull(need, '∞'), ' ' ORDER BY col) AS needs
     FROM dungeon_cells(${args}) GROUP BY row ORDER BY row`);
  const needs = lines.map((line) => String(line.needs).split(" "));
  annotate(({ row, col }) => {
    const need = needs[row]?.[col];
    const words = need === "∞" ? "no health wins" : `needs ${need}`;
    return { style: "tabled", badge: need, words };
  });
  return [
    make("p", {}, "Each cell shows the least health with which to enter it and still win, or ∞. "
      + "The table is filled backwards from the goal, and the start holds the answer."),
    make("pre", {}, RECURRENCE),
  ];
}
