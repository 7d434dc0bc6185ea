// Asks each of the extension's readers what it makes of a text.

import { NO_RULES, RULE_NAMES, changeRules, writeRules } from "../rules.js";
import { readObject, readRules } from "./layout.js";
import { attempt, faultOf, messageOf, rows, value } from "./sqlite.js";
import { kindsByLevel, withGuessedTiles } from "./starter.js";

/** @import { CsvOptions, Level, Offer, Reading, Row, Rules } from "../types.js" */
/** @typedef {Offer & { guessed: boolean }} Option */

export const MOST_OFFERS = 300;

/**
 * The rules in use, if they suit this level, and otherwise guesses. A default suits anything,
 * so it proves nothing.
 * @param {string} grid
 * @param {string | null} name of the level in an LDtk project
 * @param {Row[]} kinds
 * @param {string} present
 * @returns {Option[]}
 */
function tiledOptions(grid, name, kinds, present) {
  const pick = { level: name === null ? null : JSON.stringify(name), world: null };
  /** @type {(how: string, rules: string, guessed: boolean) => Option} */
  const option = (how, rules, guessed) =>
    ({ label: `${name ?? "Map"}, ${how}`, level: { grid, rules }, guessed });
  const fresh = guessFor(grid, kinds, changeRules(NO_RULES, { moves: '"any"', ...pick }));
  const starter = option("with starter tiles", fresh, true);
  const known = readRules(present);
  if (!known?.tiles || known.tiles.has("default")) return [starter];
  const picked = changeRules(known, pick);
  const kept = name === null && !known.members.has("level") ? present : writeRules(picked);
  if (suits(grid, picked)) return [option("with the rules in use", kept, false)];
  const widened = guessFor(grid, kinds, picked);
  if (!suits(grid, readRules(widened) ?? NO_RULES)) return [starter];
  return [option("with its new tiles added to the rules", widened, true), starter];
}

/**
 * A space becomes a tile only if it has to, or a map's indentation would be floor.
 * @param {string} grid
 * @param {Row[]} kinds
 * @param {Rules} rules
 */
function guessFor(grid, kinds, rules) {
  const visible = kinds.filter((kind) => kind.name !== " ");
  const narrow = withGuessedTiles(visible.length ? visible : kinds, rules);
  return suits(grid, readRules(narrow) ?? NO_RULES) ? narrow : withGuessedTiles(kinds, rules);
}

/**
 * @param {string} grid
 * @param {Rules} rules
 */
function suits(grid, rules) {
  return faultOf(grid, writeRules(changeRules(rules, { title: null, show: null }))) === null;
}

/**
 * A grid as it is, or a map or an editor's file with tiles.
 * @param {string} grid
 * @param {string} present the rules in use
 * @returns {Option[]}
 */
export function levelOptions(grid, present) {
  const known = readRules(present);
  if (faultOf(grid) === null) {
    const plain = { label: "Grid of numbers", level: { grid, rules: "" }, guessed: false };
    if (!known?.tiles || known.tiles.has("default") || !suits(grid, known)) return [plain];
    return [{ ...plain, label: "Grid of tiles", level: { grid, rules: present } }, plain];
  }
  if (known?.members.has("world") && suits(grid, known))
    return [{ label: "The whole world", level: { grid, rules: present }, guessed: false }];
  const levels = [...(attempt(() => kindsByLevel(grid)) ?? [])].slice(0, MOST_OFFERS);
  return levels.flatMap(([name, kinds]) => tiledOptions(grid, name, kinds, present));
}

/**
 * @param {Level} input
 * @returns {Option[]}
 */
function caseOptions({ grid: text, rules }) {
  const cases = rows(`SELECT * FROM dungeon_cases(:text) LIMIT ${MOST_OFFERS}`, { text });
  const kind = /^(Grid of numbers|Grid|Map)/;
  return cases.flatMap(({ number, grid }) =>
    levelOptions(String(grid), rules).map((option) =>
      ({ ...option, label: option.label.replace(kind, `Judge's case ${number}`) })));
}

/**
 * @param {string} text
 * @param {CsvOptions} csv
 * @returns {Option[]}
 */
function csvOptions(text, { legend, skip }) {
  const sql = `SELECT dungeon_from_csv(:text, :legend,
    CASE WHEN :skip = CAST(CAST(:skip AS INTEGER) AS TEXT) THEN :skip + 0 ELSE :skip END)`;
  const json = value(sql, { text, legend: legend.trim() || null, skip: skip.trim() || null });
  const grid = String(json).replaceAll("],[", "],\n [");
  return [{ label: "Table of numbers (CSV)", level: { grid, rules: "" }, guessed: false }];
}

/**
 * The page's own saved file, or a file of rules for the level in use.
 * @param {string} text
 * @param {Level} present
 * @returns {Offer | null}
 */
function objectOffer(text, present) {
  const keys = [...(readObject(text)?.keys() ?? [])];
  if (keys.includes("grid") && keys.every((key) => key === "grid" || key === "rules")) {
    const [saved] = rows("SELECT :text ->> 'grid' AS grid, :text ->> 'rules' AS rules", { text });
    return { label: "Saved level", level: { grid: saved.grid ?? "", rules: saved.rules ?? "" } };
  }
  const rules = readRules(text);
  const names = rules ? [...rules.members.keys(), ...(rules.tiles ? ["tiles"] : [])] : [];
  if (!names.length || !names.every((name) => RULE_NAMES.includes(name))) return null;
  return { label: "Rules for the level in use", level: { grid: present.grid, rules: text } };
}

/**
 * @param {string} text
 * @param {Level} present the level in use
 * @param {CsvOptions} csv
 * @returns {Reading}
 */
export function readText(text, present, csv) {
  const whole = objectOffer(text, present);
  if (whole) return { offers: [whole], certain: true, notes: [] };
  const direct = levelOptions(text, present.rules);
  if (direct[0]?.guessed === false) return { offers: direct, certain: true, notes: [] };
  /** @type {string[]} */
  const faults = [];
  const ask = (/** @type {() => Option[]} */ reader) => {
    try {
      return reader();
    } catch (error) {
      faults.push(messageOf(error));
      return [];
    }
  };
  const cases = ask(() => caseOptions({ grid: text, rules: present.rules }));
  const table = ask(() => csvOptions(text, csv));
  // A judge's file or a table of numbers with signs or spaces is a map only by accident.
  const isMap = !cases.length && (!table.length || /^[\d\r\n]+$/.test(text));
  const readings = [cases, table, isMap ? direct : []].filter((options) => options.length);
  const offers = readings.flat();
  if (!offers.length) return { offers, certain: false, notes: faultsToShow(text, faults) };
  const isFaultyTable = !cases.length && !table.length && /\d[.,;\t ]+-?\d/.test(text);
  // A table that is refused for having two readings is one more way to read the text.
  const doubts = faults.filter((fault) => /give skip/.test(fault));
  const notes = isFaultyTable ? faultsToShow(text, faults) : [...doubts];
  if (readings.length > 1) notes.push("This can be read in several ways. Choose one:");
  else if (offers[0].guessed) notes.push("Its tiles need a meaning. Begin with a guess:");
  if (offers.length >= MOST_OFFERS) notes.push(`These are the first ${MOST_OFFERS} levels.`);
  return { offers, certain: readings.length + doubts.length === 1 && !offers[0].guessed, notes };
}

/**
 * What the readers of tables say is noise for text that is plainly JSON, XML or code.
 * @param {string} text
 * @param {string[]} faults
 */
function faultsToShow(text, faults) {
  if (!text.trim()) return [];
  if (/^\s*(\{\s*"|<|\[\s*(\[\s*\[|"))/.test(text)) {
    try {
      kindsByLevel(text);
    } catch (error) {
      return [messageOf(error)];
    }
  }
  return /[[{<]/.test(text) ? [] : faults;
}

/**
 * The level as one JSON object. A part that is not itself strict JSON goes in as a string.
 * @param {Level} level
 */
export function savedJson({ grid, rules }) {
  const part = (/** @type {string} */ name) =>
    `iif(json_valid(${name}, 1) AND ltrim(${name}) GLOB '[[{]*', json(${name}), ${name})`;
  const sql = `SELECT json_object('grid', ${part(":grid")}, 'rules', ${part(":rules")})`;
  return `${value(sql, { grid, rules: rules.trim() ? rules : null })}\n`;
}
