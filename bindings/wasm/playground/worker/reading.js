// Asks each of the extension's readers what it makes of a text.

import { isRules, readRules, setRule, setRules } from "../rules.js";
import { levelsIn } from "./layout.js";
import { notAMap, questionsOf, thingsIn, trialRules, unlisted } from "./questions.js";
import { attempt, faultOf, messageOf, rows } from "./sqlite.js";
import { mapInCells, tableGrid } from "./table.js";

/** @import { Level, Offer, Reading } from "../types.js" */

export const MOST_OFFERS = 300;

const FREE_RULES = '{"moves": "any"}';
const SPACED_RULES = setRule(FREE_RULES, ["tiles", " "], 0);
const MARKUP = /^\s*(?:<[?!][^>]*>\s*)*<(?!map|tileset|template)([a-z]\w*)(?=[\s>/])[^]*(<\/|\/>)/i;
const SQL = /^(\s*(--.*\n|\/\*[^]*?\*\/))*\s*(\.load|select|with|create|insert|pragma|begin)\b/i;

/**
 * @param {string} label
 * @param {string} grid
 * @param {string} rules
 * @param {string} [group]
 * @returns {Offer}
 */
export function offer(label, grid, rules, group) {
  return { label, level: { grid, rules }, origin: { id: String(Math.random()), group } };
}

/** @type {Reading} */
const NOTHING = { offers: [], certain: false, notes: [], faults: [] };

/** @type {(offers: Offer[], notes?: string[]) => Reading} */
const certain = (offers, notes = []) => ({ ...NOTHING, offers, certain: true, notes });

/** @type {(fault: string) => Reading} */
export const refusal = (fault) => ({ ...NOTHING, faults: [fault] });

/**
 * The rules, with a level chosen if the project has several.
 * @param {string} grid
 * @param {string} text of the rules
 */
export function withLevel(grid, text) {
  const [first] = levelsIn(grid);
  const rules = readRules(text);
  const isOpen = first !== undefined && rules && rules.level === undefined && !rules.world;
  return isOpen ? setRule(text, ["level"], first) : text;
}

/**
 * The rules in use as they apply to another level, if their tiles name most of what is in it.
 * A default suits anything, so it proves nothing.
 * @param {string} grid
 * @param {string} present
 */
function keptRules(grid, present) {
  const known = readRules(present);
  if (!known?.tiles || "default" in known.tiles) return null;
  if (faultOf(grid, trialRules(known, [])) === null) return { rules: present, isWhole: true };
  const rules = withLevel(grid, setRules(present, { level: undefined, world: undefined }));
  const things = attempt(() => thingsIn(grid, readRules(rules) ?? {})) ?? [];
  return unlisted(things, known).length < things.length / 2 ? { rules, isWhole: false } : null;
}

/**
 * The ways to open a grid, a map or an editor's file.
 * @param {string} name
 * @param {string} grid
 * @param {string} present the rules in use
 */
function levelOffers(name, grid, present) {
  const kept = keptRules(grid, present);
  const inUse = kept && offer(`${name}, with the rules in use`, grid, kept.rules, "kept");
  if (faultOf(grid) === null) {
    const plain = offer(name, grid, "", "numbers");
    return inUse && kept.isWhole ? [inUse, plain] : [plain];
  }
  const fresh = offer(inUse ? `${name}, with new rules` : name, grid,
    withLevel(grid, FREE_RULES), "tiles");
  return inUse ? [inUse, fresh] : [fresh];
}

/**
 * What `work` gives, or else why SQLite refuses it.
 * @template T
 * @param {() => T} work
 * @returns {{ found?: T, fault?: string }}
 */
function outcome(work) {
  try {
    return { found: work() };
  } catch (error) {
    return { fault: messageOf(error) };
  }
}

/**
 * A saved level, or rules for the level in use.
 * @param {string} text
 * @param {Level} present
 */
function ownFile(text, present) {
  if (isRules(text)) return { ...NOTHING, rules: withLevel(present.grid, text) };
  const sql = `SELECT :text ->> 'grid' AS grid, :text ->> 'rules' AS rules
               WHERE json_type(:text, '$.grid') NOT NULL
                 AND json_remove(:text, '$.grid', '$.rules') = '{}'`;
  const [saved] = attempt(() => rows(sql, { text })) ?? [];
  return saved && certain([offer("Saved level", saved.grid ?? "", saved.rules ?? "")]);
}

/**
 * Text that would be a map only by accident.
 * @param {string} text
 * @returns {Reading | null}
 */
function foreign(text) {
  if (!text.trim()) return refusal("It is empty.");
  if (SQL.test(text)) return { ...refusal("It is SQL, and is now in the console."), sql: text };
  const root = /^\s*<!doctype html/i.test(text) ? "html" : MARKUP.exec(text)?.[1].toLowerCase();
  if (!root) return null;
  return refusal(`It is ${root === "svg" ? "an SVG picture" : "HTML or XML"}, and not a level.`);
}

/**
 * A file in JSON or XML, or a grid in code.
 * @param {string} text
 * @param {string} present
 */
function structured(text, present) {
  const { found, fault = "It holds no cells." } = outcome(() => thingsIn(text, {}));
  if (!found?.length) return refusal(/^\s*[[<{]/.test(text) ? fault : String(faultOf(text)));
  const offers = levelOffers("Map", text, present);
  const { level } = offers[offers.length - 1];
  const rules = readRules(level.rules) ?? {};
  const questions = questionsOf(level);
  const faultWith = (/** @type {string[]} */ names) => faultOf(text,
    trialRules(rules, [...questions, ...names.map((name) => ({ name, guess: null }))])) ?? "";
  const missing = (/** @type {string} */ fault) =>
    fault.replace(/(not at hand).*/, "$1: open the two together, or their folder.");
  const [plain, named] = [faultWith([]), faultWith(["any name"])];
  if (/not at hand|^row \d+ has \d+ cell/.test(plain)) return refusal(missing(plain));
  return certain(offers, /not at hand/.test(named) ? [`Names are lacking: ${missing(named)}`] : []);
}

/**
 * Lines of characters. A single line could be any words, and so is only offered.
 * @param {string} text
 * @param {string} present
 * @returns {Reading}
 */
function map(text, present) {
  const offers = levelOffers("Map", text, present);
  const { level } = offers[offers.length - 1];
  const questions = questionsOf(level).filter(({ name }) => name !== " ");
  const fault = faultOf(text, trialRules({}, questions)) ?? "";
  const lines = text.split(/\r?\n/).filter((line) => line.trim());
  const isEven = lines.every((line) => [...line].length === [...lines[0]].length);
  const ragged = /^.*has \d+ cells?, but [^(]*[^( ]/.exec(fault)?.[0];
  if (!questions.length) return refusal(notAMap(text) ?? fault);
  if (!ragged || isEven) return { ...certain(offers), certain: lines.length > 1 };
  const isWalled = lines.every((line) => /#\s*$/.test(line));
  return {
    ...refusal(`It is no rectangle: ${ragged}.`),
    offers: isWalled ? [offer("Map, with short lines filled with floor", text, SPACED_RULES)] : [],
  };
}

/**
 * A judge's input, a table or a map, of which one text may be several.
 * @param {string} text
 * @param {string} present
 * @returns {Reading}
 */
function lines(text, present) {
  const sql = `SELECT * FROM dungeon_cases(:text) LIMIT ${MOST_OFFERS}`;
  const judged = outcome(() => rows(sql, { text }));
  const cases = (judged.found ?? []).flatMap(({ number, grid }) =>
    levelOffers(`Judge's case ${number}`, String(grid), present)[0]);
  const { found, fault = "" } = outcome(() => tableGrid(text, { legend: "", skip: "" }));
  const table = found ? [offer("Table of numbers (CSV)", found, "", "table")] : [];
  const digits = found && /^[\d\r\n]+$/.test(text) ? levelOffers("Map", text, present) : [];
  // A table that is refused for having two readings is one more way to read the text.
  const doubts = /give skip/.test(fault) && !/is not a number/.test(fault) ? [fault] : [];
  const offers = [...cases, ...table, ...digits];
  if (offers.length) {
    const isOnly = [cases, table, digits, doubts].filter((each) => each.length).length === 1;
    const notes = cases.length === MOST_OFFERS ? [`These are the first ${MOST_OFFERS} cases.`] : [];
    const source = found || doubts.length ? text : undefined;
    return { ...certain(offers, [...doubts, ...notes]), certain: isOnly, table: source };
  }
  const cells = mapInCells(text);
  if (cells) {
    const maps = levelOffers("Map in cells", cells, present);
    if (!/[\t,;]/.test(text)) maps.push(offer("Map with spaces as floor", text, SPACED_RULES));
    return { ...certain(maps), table: text };
  }
  const endsInNumbers = /(^|\n)[-+\d.,;\t "]*\d[.,;\t ]+-?\d[-+\d.,;\s"]*$/.test(text.slice(-200));
  if (!endsInNumbers && !/CSV/.test(notAMap(text) ?? "")) return map(text, present);
  const isJudged = /^\s*\d+( +\d+)? *\r?\n/.test(text) && judged.fault;
  return { ...refusal(isJudged ? `${judged.fault}\nAs CSV: ${fault}` : fault), table: text };
}

/**
 * @param {string} text
 * @param {Level} present the level in use
 * @returns {Reading}
 */
export function readText(text, present) {
  const own = ownFile(text, present);
  if (own) return own;
  if (faultOf(text) === null) return certain(levelOffers("Grid of numbers", text, present.rules));
  if (keptRules(text, present.rules)?.isWhole) {
    return certain(levelOffers("Map", text, present.rules).slice(0, 1));
  }
  const isStructured = /^\s*(<(\?xml|map|tileset|template)|\{\s*["'\w]|\[\s*["'[])|\[\s*\[|\{\s*\{/;
  return foreign(text) ?? (isStructured.test(text) ? structured : lines)(text, present.rules);
}
