// Writes a board as text, and makes changed copies of it.

/** @import { Board, Cell, Place } from "./types.js" */

/** @param {Board} board */
export function writeBoard({ form, floors }) {
  if (form === "map") {
    return floors.map((floor) => floor.map((row) => row.join("")).join("\n")).join("\n\n");
  }
  const grids = floors.map((floor) =>
    `[${floor.map((row) => `[${row.map(String).join(",")}]`).join(",\n ")}]`);
  return grids.length === 1 ? grids[0] : `[${grids.join(",\n\n")}]`;
}

/**
 * Undefined outside the board.
 * @param {Board} board
 * @param {Place} place
 * @returns {Cell | undefined}
 */
export function cellAt({ floors }, { floor, row, col }) {
  return floors[floor]?.[row]?.[col];
}

/**
 * @param {Board} board
 * @param {Place} place
 * @param {Cell} cell
 * @returns {Board}
 */
export function withCell(board, { floor, row, col }, cell) {
  const rows = board.floors[floor];
  return { ...board, floors: board.floors.with(floor, rows.with(row, rows[row].with(col, cell))) };
}

/**
 * The places of the cells that pass a test, in reading order.
 * @param {Board} board
 * @param {(cell: Cell) => boolean} passes
 */
export function placesWhere({ floors }, passes) {
  /** @type {Place[]} */
  const places = [];
  floors.forEach((rows, floor) => rows.forEach((cells, row) => cells.forEach((cell, col) => {
    if (passes(cell)) places.push({ floor, row, col });
  })));
  return places;
}

/** @param {Place} place */
export function keyOf({ floor, row, col }) {
  return `${floor},${row},${col}`;
}
