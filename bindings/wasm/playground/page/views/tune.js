// The changes to one cell that give a level the wanted difficulty, from dungeon_tune.

import { keyOf } from "../../boards.js";
import { traitsOf } from "../../kinds.js";
import { annotate, moveCursor, nameOf, placeOf } from "../board.js";
import { button, make, messageOf, showError } from "../dom.js";
import { change, namer, paintableDraft, withPaint } from "../edits.js";
import { Stopped } from "../engine.js";
import { inFormWords } from "../fields.js";
import { state } from "../store.js";
import { tileAt, wholeNumber } from "../tiles.js";
import { heldToRoute } from "./route.js";

/** @import { Row } from "../../types.js" */
/** @import { Draft } from "../edits.js" */
/** @import { Inquiry } from "../inquiry.js" */
/** @import { View } from "../solving.js" */

const MOST_OPTIONS = 12;

/**
 * Other cells may share the tile, so this cell gets one of its own.
 * @param {Draft} draft
 * @param {Row} option
 */
function apply(draft, option) {
  const place = placeOf(option);
  const hp = BigInt(String(option.new_value));
  const traits = { ...traitsOf(tileAt(draft, place)), hp };
  const kind = { letter: "", tile: Object.keys(traits).length > 1 ? traits : hp };
  moveCursor(place);
  const brush = draft.rules.tiles ? { cell: namer(draft)(), kind } : { cell: String(hp) };
  change(withPaint(draft, place, brush));
}

/** @param {Row} option */
function controlFor(option) {
  const draft = paintableDraft();
  const label = `Set ${nameOf(placeOf(option))} from ${option.value} to ${option.new_value}`;
  // A portal's two ends have to stay one tile.
  if (!draft || traitsOf(tileAt(draft, placeOf(option))).is === "portal") {
    return make("p", {}, `${label}, where the level is made.`);
  }
  return button(label, () => apply(draft, option));
}

/**
 * @param {Row[]} found
 * @param {string} target
 */
function showOptions(found, target) {
  const options = found.filter((option) => option.exact === "1");
  if (options.some((option) => option.value === option.new_value)) {
    return [make("p", {}, `The level needs exactly ${target}.`)];
  }
  if (!options.length) {
    return [make("p", {}, found.length
      ? "The searches ran out before they found a change. Try more Effort."
      : `No change to one cell makes it need ${target}. Go by way of a nearer target.`)];
  }
  const byKey = new Map(options.map((option) => [keyOf(placeOf(option)), option]));
  annotate((place) => {
    const value = byKey.get(keyOf(place))?.new_value;
    return value ? { style: "route", badge: `→${value}`, words: `could be ${value}` } : undefined;
  });
  return [
    make("p", {}, "One click makes it so. The smallest change comes first."),
    make("div", { className: "bar options" }, ...options.map(controlFor)),
  ];
}

/**
 * @param {Inquiry} inquiry
 * @param {string} target
 */
async function tune(inquiry, target) {
  const { refusal, changes } = await heldToRoute(inquiry);
  return refusal ?? showOptions(await inquiry.rows(
    `SELECT * FROM dungeon_tune(${inquiry.args({ ...changes, hp: BigInt(target) })})
     WHERE playground_progress(floor, row, col)
     ORDER BY NOT exact, abs(new_value - value), value = 0 LIMIT ${MOST_OPTIONS}`), target);
}

/** @type {View} */
export async function showTuning(inquiry) {
  const target = wholeNumber(state.target);
  try {
    if (target !== null) return await tune(inquiry, target);
    showError("target", "The target is a whole number, such as 12.");
  } catch (error) {
    const [, fault] = /^dungeon_tune: rules: hp:? (.*)/.exec(messageOf(error)) ?? [];
    if (error instanceof Stopped || !fault) throw error;
    showError("target", `The target ${inFormWords(fault)}.`);
  }
  return [];
}
