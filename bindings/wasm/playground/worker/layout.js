// Has SQLite and the extension take a level apart, for the board and the form of rules.

import { NO_RULES, changeRules, writeRules } from "../rules.js";
import { attempt, faultOf, rows, value } from "./sqlite.js";

/** @import { Board, Cell, Layout, Level, Members, Row, Rules } from "../types.js" */

const MOST_CELLS = 250_000;

/**
 * The members of a JSON5 object, or null if it is none or repeats a key.
 * @param {string} json
 * @returns {Members | null}
 */
export function readObject(json) {
  if (attempt(() => value("SELECT json_type(:json)", { json })) !== "object") return null;
  const found = rows("SELECT key, :json -> fullkey AS json FROM json_each(:json)", { json });
  const members = new Map(found.map((row) => [String(row.key), String(row.json)]));
  return members.size === found.length ? members : null;
}

/**
 * @param {string} text
 * @returns {Rules | null}
 */
export function readRules(text) {
  if (!text.trim()) return NO_RULES;
  // The extension takes a number as a key without quotes, which JSON5 does not.
  const members = readObject(text) ?? readObject(text.replace(/([{,]\s*)(-?\d+)\s*:/g, '$1"$2":'));
  const legend = members?.get("tiles");
  if (!members || legend === undefined) return members && { members, tiles: null };
  const tiles = readObject(legend);
  members.delete("tiles");
  return tiles && { members, tiles };
}

/**
 * Null if the floor is no grid of numbers, or too large.
 * @param {string | null} grid
 * @returns {Cell[][] | null}
 */
function numberFloor(grid) {
  const sql = `SELECT dungeon_json(:grid)
               WHERE dungeon_rows(:grid) * dungeon_cols(:grid) <= ${MOST_CELLS}`;
  const canonical = attempt(() => value(sql, { grid }));
  const cellsOf = (/** @type {string} */ row) =>
    row.split(",").map((cell) => (cell === "null" ? null : cell));
  return canonical ? canonical.slice(2, -2).split("],[").map(cellsOf) : null;
}

/**
 * dungeon_tiles leaves walls out, and so would lose the size of a floor that ends in them.
 * @param {string} grid
 * @param {number} count
 * @returns {Board | null}
 */
function numberBoard(grid, count) {
  const parts = () => rows("SELECT value FROM json_each(:grid)", { grid }).map((row) => row.value);
  const sources = faultOf(grid) === null ? [grid] : attempt(parts);
  const floors = sources?.map(numberFloor).filter((floor) => floor !== null);
  return floors?.length === count ? { form: "numbers", floors } : null;
}

/**
 * Lays rows of (floor, row, col, name) out. The last for a cell counts, and gaps are walls.
 * @param {Row[]} things
 * @returns {Cell[][][]}
 */
function floorsOf(things) {
  /** @type {Cell[][][]} */
  const floors = [];
  for (const { floor, row, col, name } of things) {
    ((floors[Number(floor)] ??= [])[Number(row)] ??= [])[Number(col)] = name;
  }
  return Array.from(floors, (floor = []) => {
    const length = floor.reduce((most, row) => Math.max(most, row.length), 0);
    return Array.from(floor, (row = []) => Array.from({ length }, (_, col) => row[col] ?? null));
  });
}

/**
 * Which thing names a cell depends on the rules, so the open cells come from dungeon_impact.
 * @param {string} grid
 * @param {Rules} rules
 * @param {Row[]} things
 * @returns {Board | null}
 */
function editorBoard(grid, rules, things) {
  const plain = changeRules(rules, { route: null, title: null, show: null, effort: "1" });
  const sql = `SELECT floor, row, col, tile AS name FROM dungeon_impact(:grid, :rules)
               LIMIT ${MOST_CELLS + 1}`;
  const open = attempt(() => rows(sql, { grid, rules: writeRules(plain) }));
  if (!open || open.length > MOST_CELLS) return null;
  const walls = things.filter((thing) => thing.row !== null);
  const floors = floorsOf([...walls.map((thing) => ({ ...thing, name: null })), ...open]);
  return { form: "editor", floors };
}

/**
 * Unless a space is a tile, the extension takes a map's indentation off.
 * @param {Cell[][][]} floors
 */
function withoutMargins(floors) {
  const isBlank = (/** @type {Cell[][]} */ floor, /** @type {number} */ col) =>
    floor.every((row) => row[col] === " ");
  return floors.map((floor) => {
    const used = floor[0].map((_, col) => !isBlank(floor, col));
    return floor.map((row) => row.slice(used.indexOf(true), used.lastIndexOf(true) + 1));
  });
}

/**
 * @param {string} grid
 * @param {Rules} rules
 * @param {Members} tiles
 * @returns {Board | null}
 */
function tiledBoard(grid, rules, tiles) {
  const sql = `SELECT floor, row, col, layer, name FROM dungeon_tiles(:grid, :pick)
               LIMIT ${MOST_CELLS + 1}`;
  const picks = [...rules.members].filter(([name]) => name === "level" || name === "world");
  const pick = `{${picks.map((member) => member.join(":")).join()}}`;
  const things = attempt(() => rows(sql, { grid, pick }));
  if (!things?.length || things.length > MOST_CELLS) return null;
  if (things.some((thing) => thing.layer !== null)) return editorBoard(grid, rules, things);
  const floors = floorsOf(things);
  const numbers = numberBoard(grid, floors.length);
  const isMap = floors.flat(2).every((cell) => cell !== null && [...cell].length === 1);
  if (numbers && (!isMap || sameCells(numbers.floors, floors))) return numbers;
  if (!isMap) return null;
  const hasSpace = tiles.has(" ") || tiles.has("default");
  return { form: "map", floors: hasSpace ? floors : withoutMargins(floors) };
}

/**
 * `[["12","34"]]` reads both as numbers and as rows of digits, with different cells.
 * @param {Cell[][][]} numbers
 * @param {Cell[][][]} floors
 */
function sameCells(numbers, floors) {
  return numbers.flat(2).filter((cell) => cell !== null).join() === floors.flat(2).join();
}

/**
 * @param {Level} level
 * @returns {Layout}
 */
export function readLayout({ grid, rules: text }) {
  const rules = readRules(text);
  if (!rules) return { rules, board: null };
  if (rules.tiles) return { rules, board: tiledBoard(grid, rules, rules.tiles) };
  const floor = numberFloor(grid);
  return { rules, board: floor && { form: "numbers", floors: [floor] } };
}
