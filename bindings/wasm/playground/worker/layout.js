// Has the extension take a level apart, for the board.

import { readRules } from "../rules.js";
import { pickOf, questionsOf, trialRules } from "./questions.js";
import { attempt, faultOf, rows, value } from "./sqlite.js";

/** @import { Board, Cell, Layout, Level, Question, Row, Rules } from "../types.js" */

const MOST_CELLS = 250_000;

/**
 * Null if the floor is no grid of numbers, or too large.
 * @param {string | null} grid
 * @returns {Cell[][] | null}
 */
export function numberFloor(grid) {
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
 * @param {string} rules
 * @param {Row[]} things
 * @returns {Board | null}
 */
function editorBoard(grid, rules, things) {
  const sql = `SELECT floor, row, col, tile AS name FROM dungeon_impact(:grid, :rules)
               LIMIT ${MOST_CELLS + 1}`;
  const open = attempt(() => rows(sql, { grid, rules }));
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
 * @param {Question[]} questions
 * @returns {Board | null}
 */
function tiledBoard(grid, rules, questions) {
  const sql = `SELECT floor, row, col, layer, name FROM dungeon_tiles(:grid, :pick)
               LIMIT ${MOST_CELLS + 1}`;
  const things = attempt(() => rows(sql, { grid, pick: pickOf(rules) }));
  if (!things?.length || things.length > MOST_CELLS) return null;
  if (things.some((thing) => thing.layer !== null)) {
    return editorBoard(grid, trialRules(rules, questions), things);
  }
  const floors = floorsOf(things);
  const numbers = numberBoard(grid, floors.length);
  const isMap = floors.flat(2).every((cell) => cell !== null && [...cell].length === 1);
  if (numbers && (!isMap || sameCells(numbers.floors, floors))) return numbers;
  if (!isMap) return null;
  const hasSpace = [" ", "default"].some((name) => rules.tiles?.[name] !== undefined);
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
 * The names of the levels in a project or a world, if it has several.
 * @param {string} grid
 */
export function levelsIn(grid) {
  const sql = "SELECT DISTINCT level FROM dungeon_tiles(:grid) WHERE level NOT NULL";
  const found = /^\s*\{/.test(grid) && attempt(() => rows(sql, { grid })) || [];
  return found.length > 1 ? found.map((row) => String(row.level)) : [];
}

/**
 * @param {Level} level
 * @returns {Layout}
 */
export function readLayout(level) {
  const { grid } = level;
  const rules = readRules(level.rules);
  const levels = levelsIn(grid);
  const isUnchosen = levels.length > 0 && rules?.level === undefined && !rules?.world;
  if (!rules || isUnchosen) return { board: null, questions: [], levels };
  const questions = questionsOf(level);
  if (rules.tiles || questions.length) {
    return { board: tiledBoard(grid, rules, questions), questions, levels };
  }
  const floor = numberFloor(grid);
  return { board: floor && { form: "numbers", floors: [floor] }, questions, levels };
}
