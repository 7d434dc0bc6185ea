// The changes to one cell that give a level the wanted difficulty, from dungeon_tune.

import { writeObject } from "../../rules.js";
import { annotate, moveCursor, nameOf, placeOf } from "../board.js";
import { button, make, showError, typed } from "../dom.js";
import { change, currentDraft, withCell } from "../edits.js";
import { wholeNumber } from "../palette.js";
import { keyOf, tileOf, traitsOf } from "../tiles.js";

/** @import { Members, Row } from "../../types.js" */
/** @import { Draft } from "../edits.js" */
/** @import { Inquiry } from "../inquiry.js" */
/** @import { View } from "../solving.js" */

const MOST_OPTIONS = 12;

const targetField = typed("target", HTMLInputElement);

/**
 * A name that the level does not use.
 * @param {Draft} draft
 */
function spareName({ board, rules }) {
  const used = new Set([...(rules.tiles?.keys() ?? []), ...board.floors.flat(2)]);
  for (let i = 0; ; i++) {
    const name = board.form === "map" ? String.fromCodePoint(i < 26 ? 97 + i : 230 + i) : `${i}`;
    if (!used.has(name)) return name;
  }
}

/**
 * The JSON text of a tile like that of the option, with its new `hp`.
 * @param {Inquiry} inquiry
 * @param {Row} option
 * @param {Members} tiles
 */
async function tunedTile(inquiry, { tile, new_value: hp }, tiles) {
  const json = String(tileOf(tile, tiles));
  const members = await inquiry.call((engine) => engine.call("readObject", json));
  if (members) return writeObject(members.set("hp", String(hp)));
  return traitsOf(json).is ? `{"is": ${json}, "hp": ${hp}}` : String(hp);
}

/**
 * Other cells may share the tile, so this cell gets one of its own.
 * @param {Inquiry} inquiry
 * @param {Row} option
 */
async function apply(inquiry, option) {
  const draft = currentDraft();
  if (!draft) return;
  const { board, rules } = draft;
  const place = placeOf(option);
  moveCursor(place);
  if (!rules.tiles) return change({ board: withCell(board, place, option.new_value) });
  const name = spareName(draft);
  const tiles = new Map(rules.tiles).set(name, await tunedTile(inquiry, option, rules.tiles));
  change({ board: withCell(board, place, name), rules: { ...rules, tiles } });
}

/**
 * @param {Inquiry} inquiry
 * @param {Row} option
 */
function controlFor(inquiry, option) {
  const { board, rules } = inquiry.layout;
  const label = `Set ${nameOf(placeOf(option))} from ${option.value} to ${option.new_value}`;
  // A portal's two ends have to stay one tile.
  const isPortal = traitsOf(tileOf(option.tile, rules?.tiles ?? null)).is === "portal";
  if (!board || board.form === "editor" || isPortal) {
    return make("p", {}, `${label}, where the level is made.`);
  }
  return button(label, () => apply(inquiry, option));
}

/**
 * @param {Inquiry} inquiry
 * @param {string} target
 */
async function optionsFor(inquiry, target) {
  const found = await inquiry.rows(
    `SELECT * FROM dungeon_tune(${inquiry.args({ hp: target, route: null })})
     ORDER BY NOT exact, abs(new_value - value), value = 0 LIMIT ${MOST_OPTIONS}`);
  const options = found.filter((option) => option.exact === "1");
  if (options.some((option) => option.value === option.new_value)) {
    return [make("p", {}, `The level needs exactly ${target}.`)];
  }
  if (!options.length) {
    return [make("p", {}, found.length
      ? "The searches ran out before they found a change. Try more effort."
      : `No change to one cell makes it need ${target}. Go by way of a nearer target.`)];
  }
  const byKey = new Map(options.map((option) => [keyOf(placeOf(option)), option]));
  annotate((place) => {
    const value = byKey.get(keyOf(place))?.new_value;
    return value ? { style: "route", badge: `→ ${value}`, words: `could be ${value}` } : undefined;
  });
  const controls = options.map((option) => controlFor(inquiry, option));
  return [
    make("p", {}, "One click makes it so. The smallest change comes first."),
    make("div", { className: "bar options" }, ...controls),
  ];
}

/** @type {View} */
export async function showTuning(inquiry) {
  const target = wholeNumber(targetField.value);
  showError("target", target === null ? "The target is a whole number, such as 12." : "");
  return target === null ? [] : optionsFor(inquiry, target);
}
