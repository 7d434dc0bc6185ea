// Changes to the level that are made on its board or in its fields, and written back as text.

import { cellAt, withCell, writeBoard } from "../boards.js";
import { FLOOR, KINDS, roleOf, traitsOf, withKinds } from "../kinds.js";
import { readRules, setRule, writeValue } from "../rules.js";
import { tell } from "./dom.js";
import { commit, current } from "./store.js";
import { isFor, overridesOf, placesOf, tileOf, wholeNumber } from "./tiles.js";

/** @import { Board, Cell, Kind, Place, Rules } from "../types.js" */
/** @typedef {{ board: Board, rules: Rules, text: string }} Draft `text` is that of the rules. */
/** @typedef {{ cell: Cell, kind?: Kind }} TileBrush With `kind`, the rules lack the tile so far. */
/** @typedef {TileBrush | { end: "start" | "goal" }} Brush */

/** @returns {Draft | null} */
export function currentDraft() {
  const { layout, rules, level } = current;
  if (!layout?.board || !rules) return null;
  // While names are in question, a digit is one of them and not an amount.
  const tiles = rules.tiles ?? (layout.questions.length ? {} : undefined);
  return { board: layout.board, rules: { ...rules, tiles }, text: level.rules };
}

/** The draft, unless it is an editor's file. */
export function paintableDraft() {
  const draft = currentDraft();
  return draft?.board.form === "editor" ? null : draft;
}

/**
 * @param {Draft} draft
 * @param {string} text
 * @returns {Draft}
 */
export function withText(draft, text) {
  return { ...draft, rules: readRules(text) ?? {}, text };
}

/**
 * A board that has not changed is not written anew, and so keeps its spelling.
 * @param {{ board?: Board, text: string }} draft
 * @param {unknown} [gesture]
 */
export function change({ board, text }, gesture) {
  const { level, layout } = current;
  const grid = board && board !== layout?.board ? writeBoard(board) : level.grid;
  const known = layout && board ? { ...layout, board } : layout;
  commit({ grid, rules: text }, { layout: known, gesture });
  if (grid !== level.grid && layout?.board?.form === "numbers" && /\/[/*]|#/.test(level.grid)) {
    tell("The level was written anew, without its comments. Undo brings them back.");
  }
}

/**
 * Hands out names that the level does not use: the one that is asked for, if it can.
 * @param {Draft} draft
 */
export function namer({ board, rules }) {
  const used = new Set(Object.keys(rules.tiles ?? {}));
  for (const row of board.floors.flat()) for (const cell of row) used.add(String(cell));
  const isMap = board.form === "map";
  const spare = (/** @type {number} */ i) =>
    (isMap ? String.fromCodePoint(i < 26 ? 97 + i : i < 52 ? 39 + i : 204 + i) : String(i));
  const isTaken = (/** @type {string} */ name) =>
    used.has(name) || KINDS.some(({ letter }) => letter === name);
  return (wanted = "") => {
    let name = isMap && wanted && !used.has(wanted) ? wanted : "";
    for (let i = 0; !name; i++) if (!isTaken(spare(i))) name = spare(i);
    used.add(name);
    return name;
  };
}

/**
 * The names in `tiles` that can stand in a cell of the board.
 * @param {Draft} draft
 */
export function paintableNames({ board, rules }) {
  return Object.keys(rules.tiles ?? {}).filter((name) =>
    (board.form === "map" ? [...name].length === 1 : wholeNumber(name) === name));
}

/**
 * The brush for a kind: the level's own tile for it, if it has one.
 * @param {Draft} draft
 * @param {Kind} kind
 * @param {(wanted: string) => string} [newName]
 * @returns {TileBrush}
 */
export function brushFor(draft, kind, newName) {
  const { tiles } = draft.rules;
  const isFit = (/** @type {string} */ name) => roleOf(tiles?.[name]) === roleOf(kind.tile)
    && (kind !== FLOOR || writeValue(tiles?.[name]) === "0");
  // A row of spaces would be taken for the end of a floor.
  const own = paintableNames(draft).find((name) => name !== " " && isFit(name));
  if (own !== undefined) return { cell: own };
  const isZeroFloor = draft.board.form === "numbers" && tileOf("0", tiles) === 0n;
  if (kind === FLOOR && isZeroFloor) return { cell: "0" };
  return { cell: (newName ?? namer(draft))(kind.letter), kind };
}

/**
 * The draft with the brush's tile in its rules.
 * @param {Draft} draft
 * @param {TileBrush} brush
 */
export function withTile(draft, { cell, kind }) {
  return kind && cell !== null ? withText(draft, withKinds(draft.text, [[cell, kind]])) : draft;
}

/**
 * The draft with the brush's tile at the place, and no override that would hide it.
 * @param {Draft} draft
 * @param {Place} place
 * @param {TileBrush} brush
 * @returns {Draft}
 */
export function withPaint(draft, place, brush) {
  const index = overridesOf(draft.rules).findIndex((entry) => isFor(entry, place));
  if (index >= 0) {
    const text = setRule(draft.text, ["overrides", index], undefined);
    return withPaint(withText(draft, text), place, brush);
  }
  const isPainted = cellAt(draft.board, place) === brush.cell;
  const board = isPainted ? draft.board : withCell(draft.board, place, brush.cell);
  return { ...withTile(draft, brush), board };
}

/**
 * The end that the brush moves, if any. A level has one start, and a single goal is moved too.
 * @param {Draft} draft
 * @param {Brush} brush
 * @returns {"start" | "goal" | null}
 */
export function endMovedBy(draft, brush) {
  if ("end" in brush) return brush.end;
  const { is } = traitsOf(brush.kind?.tile ?? tileOf(brush.cell, draft.rules.tiles));
  return is === "start" || is === "goal" && placesOf(draft, is).length <= 1 ? is : null;
}

/**
 * @param {Draft} draft
 * @param {Place} place
 * @param {Brush} brush
 * @returns {Draft}
 */
export function painted(draft, place, brush) {
  if (cellAt(draft.board, place) === undefined) return draft;
  if ("end" in brush) {
    const floor = draft.board.floors.length > 1 ? [place.floor] : [];
    return withText(draft, setRule(draft.text, [brush.end], [...floor, place.row, place.col]));
  }
  const end = endMovedBy(draft, brush);
  if (!end) return withPaint(draft, place, brush);
  const floor = brushFor(draft, FLOOR);
  const cleared = placesOf(draft, end).reduce((rest, old) => withPaint(rest, old, floor), draft);
  return withPaint(withText(cleared, setRule(cleared.text, [end], undefined)), place, brush);
}

/**
 * A plain grid as a map, in which other tiles can stand too. Each number becomes a character.
 * @param {Draft} draft
 * @returns {Draft}
 */
export function asMap(draft) {
  if (draft.rules.tiles || draft.board.form === "map") return draft;
  const newName = namer({ ...draft, board: { form: "map", floors: [] } });
  /** @type {Map<Cell, string>} */
  const names = new Map();
  for (const cell of new Set(draft.board.floors.flat(2))) {
    names.set(cell, newName(cell === null ? "#" : cell === "0" ? "." : ""));
  }
  const tiles = Object.fromEntries([...names].map(([cell, name]) => [name, tileOf(cell)]));
  const floors = draft.board.floors.map((rows) =>
    rows.map((row) => row.map((cell) => names.get(cell) ?? "")));
  const text = setRule(draft.text, ["tiles"], tiles);
  return { ...withText(draft, text), board: { form: "map", floors } };
}
