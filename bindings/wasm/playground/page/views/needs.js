// The DP table, written on the board, and the forward DP that fails.

import { keyOf } from "../../boards.js";
import { annotate, placeOf } from "../board.js";
import { button, hint, make, press } from "../dom.js";
import { state, update } from "../store.js";
import { heldToRoute } from "./route.js";

/** @import { Cell, Row } from "../../types.js" */
/** @import { View } from "../solving.js" */
/** @typedef {{ need: bigint, sum: bigint }} Prefix what a route up to a cell needs, and adds */

const RECURRENCE = "need = max(alive_at, min(right, below) − value)";

/**
 * The tempting and wrong DP: each cell keeps the route to it that has needed least so far, and of
 * two such the richer.
 * @param {Cell[][]} rows
 */
function forwardNeeds(rows) {
  /** @type {(Prefix | undefined)[]} */
  const kept = [{ need: 1n, sum: 0n }];
  return rows.map((cells) => cells.map((cell, col) => {
    const ways = cell === null ? [] : [kept[col], kept[col - 1]].flatMap((way) => {
      const sum = (way?.sum ?? 0n) + BigInt(cell);
      return way ? [{ need: way.need + sum < 1n ? 1n - sum : way.need, sum }] : [];
    });
    kept[col] = ways.sort((one, other) => Number(one.need - other.need || other.sum - one.sum))[0];
    return String(kept[col]?.need ?? "∞");
  }));
}

/**
 * @param {string[][]} needs
 * @param {Row[]} [steps] those of the route, if only its cells count
 */
function markNeeds(needs, steps) {
  const route = steps && new Set(steps.map((step) => keyOf(placeOf(step))));
  annotate((place) => {
    if (route && !route.has(keyOf(place))) return { style: "idle" };
    const need = needs[place.row]?.[place.col];
    const words = need === "∞" ? "no health wins" : `needs ${need}`;
    return { style: "tabled", badge: need, words };
  });
}

function directions() {
  const buttons = [false, true].map((isForward) =>
    button(isForward ? "Forwards" : "Backwards", () => update({ isForward, view: "needs" })));
  const bar = make("div", { className: "bar", role: "group", ariaLabel: "Direction" }, ...buttons);
  press(bar, buttons[Number(state.isForward)]);
  return bar;
}

/**
 * @param {Cell[][]} rows
 * @param {string} best
 */
function showForward(rows, best) {
  const needs = forwardNeeds(rows);
  const last = needs.at(-1)?.at(-1);
  const verdict = last === best ? `Here it is lucky, and ends at the true ${best}.`
    : `It ends at ${last}, which is wrong: ${best} is enough.`;
  markNeeds(needs);
  return make("p", {}, "This table is filled forwards from the start. Each cell keeps the route "
    + "that has needed least so far, and forgets any that needs more but has gained more. ",
  make("b", {}, verdict));
}

/** @type {View} */
export async function showNeeds(inquiry, answer) {
  const { rules, layout: { board } } = inquiry;
  if (inquiry.isFree) {
    return [hint("The DP table is for moves right and down. A hero who moves freely needs more "
      + "than a number a cell: what he has used up matters too.")];
  }
  const { refusal, changes, steps } = await heldToRoute(inquiry);
  if (refusal) return refusal;
  const isClassic = board && rules && !Object.keys(rules).length;
  if (isClassic && state.isForward) {
    return [directions(), showForward(board.floors[0], answer.best ?? "∞")];
  }
  const args = inquiry.args({ ...changes, moves: null, terrain: null, effort: null });
  const lines = !board ? [] : await inquiry.rows(
    `SELECT group_concat(ifnull(need, '∞'), ' ' ORDER BY col) AS needs
     FROM dungeon_cells(${args}) GROUP BY row ORDER BY row`);
  markNeeds(lines.map((line) => String(line.needs).split(" ")), steps);
  return [
    ...isClassic ? [directions()] : [],
    make("p", {}, `Each cell shows the least health with which to enter it and still win${
      steps ? " on the given route" : ""}, or ∞. The table is filled backwards from the goal, and `
      + "the start holds the answer."),
    ...steps ? [] : [make("pre", {}, RECURRENCE)],
  ];
}
