// Reads what a spreadsheet saves or copies: a table of numbers, or a map with a tile in each cell.

import { writeBoard } from "../boards.js";
import { numberFloor } from "./layout.js";
import { attempt, value } from "./sqlite.js";

/** @import { Cell, CsvOptions } from "../types.js" */

/**
 * @param {string} text
 * @param {CsvOptions} [csv]
 */
export function tableGrid(text, { legend, skip } = { legend: "", skip: "" }) {
  const sql = `SELECT dungeon_from_csv(:text, :legend,
    CASE WHEN :skip = CAST(CAST(:skip AS INTEGER) AS TEXT) THEN :skip + 0 ELSE :skip END)`;
  const json = value(sql, { text, legend: legend.trim() || null, skip: skip.trim() || null });
  return String(json).replaceAll("],[", "],\n [");
}

/**
 * The map whose characters stand in cells, or null. An empty cell is a space.
 * @param {string} text
 */
export function mapInCells(text) {
  const letters = [...new Set(text.replace(/[\s,;"]/g, ""))];
  if (!/[\t,; ]/.test(text) || letters.every((letter) => /[-+\d]/.test(letter))) return null;
  // The extension splits the cells, and hands each character back as its code point.
  const codes = Object.fromEntries(letters.map((letter) => [letter, letter.codePointAt(0)]));
  const csv = { legend: JSON.stringify({ ...codes, "": 32 }), skip: "0" };
  return attempt(() => text.split(/(?:\r?\n){2,}/).filter((floor) => floor.trim()).map((floor) => {
    const lines = /** @type {number[][]} */ (JSON.parse(tableGrid(floor, csv)));
    return lines.map((line) => String.fromCodePoint(...line)).join("\n");
  }).join("\n\n"));
}

/**
 * The fresh cells, with those that were painted over the old ones. Skipped lines and columns are
 * at the top and the left, so old and fresh cells are aligned at the bottom right.
 * @param {Cell[][]} old
 * @param {Cell[][]} painted which may have gained or lost rows and columns
 * @param {Cell[][]} fresh
 */
function repainted(old, painted, fresh) {
  const [down, across] = [old.length - fresh.length, old[0].length - fresh[0].length];
  const cellAt = (/** @type {number} */ row, /** @type {number} */ col) => {
    const mine = painted[row]?.[col];
    const kept = mine === old[row]?.[col] ? fresh[row - down]?.[col - across] : mine;
    return kept === undefined ? "0" : kept;
  };
  return Array.from({ length: Math.max(1, painted.length - down) }, (_, row) =>
    Array.from({ length: Math.max(1, painted[0].length - across) }, (_, col) =>
      cellAt(row + down, col + across)));
}

/**
 * Reads a table again with other options, and carries the painting over.
 * @param {string} text
 * @param {CsvOptions} csv
 * @param {CsvOptions | undefined} former the options that it was read with
 * @param {string} painted what has become of that reading
 */
export function rereadTable(text, csv, former, painted) {
  const [old, fresh] = [tableGrid(text, former), tableGrid(text, csv)];
  const [before, now, after] = old === painted ? [] : [old, painted, fresh].map(numberFloor);
  if (!before || !now || !after) return fresh;
  return writeBoard({ form: "numbers", floors: [repainted(before, now, after)] });
}
