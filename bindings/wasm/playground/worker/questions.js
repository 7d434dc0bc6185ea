// Finds the names in a level that its rules give no meaning, and guesses what they are.

import { FLOOR, KINDS } from "../kinds.js";
import { readRules, writeValue } from "../rules.js";
import { COMPLAINTS } from "./complaints.js";
import { attempt, faultOf, rows } from "./sqlite.js";

/** @import { Kind, Level, Question, Rules } from "../types.js" */
/** @typedef {{ name: string, names: string[], count: number, layer: string | null }} Thing */

const MOST_NAMES = 2000;

/** @type {Kind} */
const IGNORE = { letter: "", tile: "ignore" };

/**
 * The rules that say which part of a project is meant.
 * @param {Rules} rules
 */
export function pickOf({ level, world }) {
  const members = Object.entries({ level, world }).filter(([, value]) => value !== undefined);
  return writeValue(Object.fromEntries(members));
}

/**
 * The distinct things in a level. Throws if it is neither a map nor an editor's file.
 * @param {string} grid
 * @param {Rules} rules
 * @returns {Thing[]}
 */
export function thingsIn(grid, rules) {
  const sql = `SELECT name, names, layer, count(row) AS count
               FROM (SELECT *, row_number() OVER () AS position FROM dungeon_tiles(:grid, :pick))
               GROUP BY names ORDER BY min(position) LIMIT ${MOST_NAMES}`;
  return rows(sql, { grid, pick: pickOf(rules) }).map(({ name, names, layer, count }) =>
    ({ name: String(name), names: JSON.parse(String(names)), layer, count: Number(count) }));
}

/**
 * Why the text is no map although any character would do as a tile, or null.
 * @param {string} grid
 */
export function notAMap(grid) {
  // Unless its letters are listed, `@.m.X` is taken for the name of a file.
  const letters = [...new Set(grid.slice(-20).match(/\p{L}/gu))].map((letter) => [letter, 0]);
  const tiles = { ...Object.fromEntries(letters), default: 0 };
  const fault = faultOf(grid, writeValue({ moves: "any", tiles })) ?? "";
  return COMPLAINTS.notAMap.test(fault) ? fault : null;
}

/**
 * @param {Thing} thing
 * @returns {Question}
 */
function questionFor({ name, names, count, layer }) {
  if (count === 0) return { name, guess: IGNORE };
  if (layer === null && /^-?\d+$/.test(name)) return { name, guess: { letter: name, tile: +name } };
  for (const each of names.filter((other) => other !== layer)) {
    const guess = KINDS.find((kind) => kind.guess?.test(each));
    if (guess && (guess.tile !== "start" || count === 1)) return { name: each, guess };
  }
  const isBareGround = /^\d+$/.test(name) && FLOOR.guess?.test(String(layer));
  return { name, guess: isBareGround ? FLOOR : null };
}

/**
 * Rules under which the level can be read, since all that is in question is floor.
 * @param {Rules} rules
 * @param {Question[]} questions
 */
export function trialRules(rules, questions) {
  const floors = questions.map(({ name, guess }) => [name, guess === IGNORE ? "ignore" : 0]);
  const plain = Object.entries(rules).filter(([name]) => !/^(route|title|show)$/.test(name));
  const tiles = { ...Object.fromEntries(floors), ...rules.tiles };
  return writeValue({ moves: "any", ...Object.fromEntries(plain), effort: 1, tiles });
}

/**
 * @param {Thing[]} things
 * @param {Rules} rules
 */
export function unlisted(things, { tiles, overrides }) {
  const legends = [tiles, ...Array.isArray(overrides) ? overrides.map((each) => each?.tiles) : []];
  const isListed = (/** @type {string} */ name) =>
    legends.some((legend) => legend && Object.hasOwn(legend, name));
  return things.filter(({ names }) => !names.some(isListed));
}

/**
 * @param {Level} level
 * @returns {Question[]}
 */
export function questionsOf({ grid, rules: text }) {
  const rules = readRules(text);
  if (!rules) return [];
  const lacksTiles = rules.tiles
    ? COMPLAINTS.unlisted.test(faultOf(grid, trialRules(rules, [])) ?? "")
    : faultOf(grid) !== null && !notAMap(grid);
  const things = lacksTiles && attempt(() => thingsIn(grid, rules));
  if (!things) return [];
  const found = unlisted(things, rules).filter(({ name }) => name !== " ").map(questionFor);
  const questions = [...new Map(found.map((question) => [question.name, question])).values()];
  // A space may be indentation, and an editor's file may have no empty cell: the extension knows.
  const blank = COMPLAINTS.unlistedBlank.exec(faultOf(grid, trialRules(rules, questions)) ?? "");
  return blank ? [...questions, { name: blank[1], guess: FLOOR }] : questions;
}
