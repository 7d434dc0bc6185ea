// Changes to the level that are made on its layout, and written back as text.

import { GUESSED, changeRules, writeRules } from "../rules.js";
import { commit, current } from "./store.js";
import { tileOf, traitsOf } from "./tiles.js";

/** @import { Board, Cell, Place, Rules } from "../types.js" */
/** @typedef {{ board: Board, rules: Rules }} Draft */
/** @typedef {{ cell: Cell } | { end: "start" | "goal" }} Brush */

/** @returns {Draft | null} */
export function currentDraft() {
  const { board, rules } = current.layout ?? {};
  return board && rules ? { board, rules } : null;
}

/** @param {Board} board */
function writeBoard({ form, floors }) {
  if (form === "map") {
    return floors.map((floor) => floor.map((row) => row.join("")).join("\n")).join("\n\n");
  }
  const grids = floors.map((floor) =>
    `[${floor.map((row) => `[${row.map(String).join(",")}]`).join(",\n ")}]`);
  return grids.length === 1 ? grids[0] : `[${grids.join(",\n\n")}]`;
}

/**
 * Only a part that has changed is written anew, so the other keeps its spelling and comments.
 * @param {{ board?: Board, rules?: Rules }} parts
 * @param {unknown} [gesture]
 */
export function change({ board, rules }, gesture) {
  const { level, layout } = current;
  if (!layout || board?.form === "editor") return;
  const grid = board ? writeBoard(board) : level.grid;
  const warning = level.rules.startsWith(GUESSED) ? GUESSED : "";
  commit(
    { grid, rules: rules ? warning + writeRules(rules) : level.rules },
    { layout: { board: board ?? layout.board, rules: rules ?? layout.rules }, gesture },
  );
}

/**
 * @param {Board} board
 * @param {number} floor
 * @param {(rows: Cell[][]) => Cell[][]} alter
 * @returns {Board}
 */
function withFloor(board, floor, alter) {
  return { ...board, floors: board.floors.with(floor, alter(board.floors[floor])) };
}

/**
 * @param {Board} board
 * @param {Place} place
 * @param {Cell} cell
 */
export function withCell(board, { floor, row, col }, cell) {
  return withFloor(board, floor, (rows) => rows.with(row, rows[row].with(col, cell)));
}

/**
 * A cell that does nothing, if the level can have one.
 * @param {Draft} draft
 */
export function emptyCell({ rules: { tiles } }) {
  return [...(tiles?.keys() ?? []), "0"]
    .find((cell) => tileOf(cell, tiles) === "0" && /^(.|-?\d+)$/u.test(cell));
}

/**
 * A level has one start, so painting another moves it.
 * @param {Draft} draft
 * @param {Cell} cell
 * @returns {Board}
 */
function withRoomFor(draft, cell) {
  const { board, rules } = draft;
  const empty = emptyCell(draft);
  if (empty === undefined || traitsOf(tileOf(cell, rules.tiles)).is !== "start") return board;
  const clear = (/** @type {Cell[]} */ row) => row.map((each) => (each === cell ? empty : each));
  return { ...board, floors: board.floors.map((floor) => floor.map(clear)) };
}

/**
 * @param {Place} place
 * @param {Brush} brush
 * @param {unknown} [gesture]
 */
export function paint(place, brush, gesture) {
  const draft = currentDraft();
  const old = draft?.board.floors[place.floor]?.[place.row]?.[place.col];
  if (!draft || old === undefined) return;
  if ("end" in brush) {
    const floor = draft.board.floors.length > 1 ? [place.floor] : [];
    const json = JSON.stringify([...floor, place.row, place.col]);
    change({ rules: changeRules(draft.rules, { [brush.end]: json }) }, gesture);
  } else if (brush.cell !== old) {
    change({ board: withCell(withRoomFor(draft, brush.cell), place, brush.cell) }, gesture);
  }
}

/**
 * Adds or removes rows at the bottom and columns at the right.
 * @param {number} floor
 * @param {number} moreRows
 * @param {number} moreCols
 */
export function resize(floor, moreRows, moreCols) {
  const draft = currentDraft();
  if (!draft) return;
  const fill = emptyCell(draft) ?? draft.board.floors[floor][0][0];
  const board = withFloor(draft.board, floor, (rows) =>
    Array.from({ length: Math.max(1, rows.length + moreRows) }, (_, row) =>
      Array.from({ length: Math.max(1, rows[0].length + moreCols) }, (_, col) =>
        (rows[row]?.[col] === undefined ? fill : rows[row][col]))));
  change({ board });
}
