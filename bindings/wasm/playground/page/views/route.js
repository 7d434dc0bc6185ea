// Makes the views follow the rule `route`, which the functions behind them do not take.

import { cellAt } from "../../boards.js";
import { setRule } from "../../rules.js";
import { placeOf } from "../board.js";
import { button, make } from "../dom.js";
import { change } from "../edits.js";
import { overridesOf } from "../tiles.js";

/** @import { Inquiry } from "../inquiry.js" */

/**
 * Changes to the rules that add overrides, which a plain grid takes only with tiles.
 * @param {Inquiry} inquiry
 * @param {unknown[]} overrides
 */
export function withOverrides({ rules }, overrides) {
  const all = [...overridesOf(rules ?? {}), ...overrides];
  return { ...rules?.tiles ? {} : { tiles: { default: "keep" } }, overrides: all };
}

/**
 * @param {Inquiry} inquiry
 * @param {string} why
 */
function refusal(inquiry, why) {
  const clear = () => change({ text: setRule(inquiry.level.rules, ["route"], undefined) });
  return [make("p", {}, why), make("div", { className: "bar" }, button("Clear the route", clear))];
}

/**
 * A hero who moves right and down is held to a route by a wall on each turn that it does not take.
 * Gives the changes to the rules and the route's steps, or else what to show instead.
 * @param {Inquiry} inquiry
 */
export async function heldToRoute(inquiry) {
  const { rules, layout: { board } } = inquiry;
  if (rules?.route === undefined) return { changes: {} };
  if (inquiry.isFree || !board) {
    return { refusal: refusal(inquiry, "This view can follow a given route only for moves right "
      + "and down, on a level that has a board.") };
  }
  const steps = await inquiry.rows(`SELECT * FROM dungeon_path(${inquiry.args({ hp: null })})`);
  if (!steps.length) return { refusal: refusal(inquiry, "No health survives the given route.") };
  const walls = steps.slice(1).map(({ move }, i) => {
    const { row, col } = placeOf(steps[i]);
    return move === "R" ? { floor: 0, row: row + 1, col } : { floor: 0, row, col: col + 1 };
  }).filter((place) => cellAt(board, place) !== undefined)
    .map(({ row, col }) => ({ at: [row, col], tile: null }));
  return { steps, changes: { route: null, ...withOverrides(inquiry, walls) } };
}
