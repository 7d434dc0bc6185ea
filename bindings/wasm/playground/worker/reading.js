// Finds out what a text is, by asking each of the extension's readers what it makes of it.

import { FREE_RULES, isRules, readRules } from "../rules.js";
import { COMPLAINTS } from "./complaints.js";
import { characters, numbers } from "./lines.js";
import { certain, keptRules, levelReading, offer, refusal, withLevel } from "./offers.js";
import { questionsOf, thingsIn, trialRules } from "./questions.js";
import { SQL_COMMENTS, attempt, faultOf, outcome, rows } from "./sqlite.js";

/** @import { Level, Reading } from "../types.js" */

const STRUCTURED = /^\s*(<(\?xml|map|tileset|template)|\{\s*["'\w]|\[\s*["'[])|\[\s*\[|\{\s*\{/;
const MARKUP = /^\s*(?:<[?!][^>]*>\s*)*<(?!map|tileset|template)([a-z]\w*)(?=[\s>/])[^]*(<\/|\/>)/i;
const SQL = new RegExp(String.raw`^\s*(\.(load|mode|open|read|headers)|select|with|values|create|`
  + String.raw`insert|replace|update|delete|drop|alter|attach|pragma|begin|explain)[\s;]`, "i");

/**
 * The level in a file that the page has saved, or null.
 * @param {string} text
 */
export function savedLevel(text) {
  const sql = `SELECT :text ->> 'grid' AS grid, :text ->> 'rules' AS rules
               WHERE json_type(:text, '$.grid') NOT NULL
                 AND json_remove(:text, '$.grid', '$.rules') = '{}'`;
  const [saved] = attempt(() => rows(sql, { text })) ?? [];
  return saved ? certain([offer("Saved level", saved.grid ?? "", saved.rules ?? "")]) : null;
}

/**
 * Text that would be a map only by accident.
 * @param {string} text
 * @returns {Reading | null}
 */
function foreign(text) {
  if (!text.trim()) return refusal("It is empty.");
  const isSql = SQL.test(text.replace(SQL_COMMENTS, ""));
  if (isSql) return { ...refusal("It is SQL, and is now in the console."), sql: text };
  const root = /^\s*<!doctype html/i.test(text) ? "html" : MARKUP.exec(text)?.[1].toLowerCase();
  if (!root) return null;
  return refusal(`It is ${root === "svg" ? "an SVG picture" : "HTML or XML"}, and not a level.`);
}

/**
 * A file in JSON or XML, or a grid in code.
 * @param {string} text
 * @param {string} present
 * @returns {Reading}
 */
function structured(text, present) {
  const { found, fault = "It holds no cells." } = outcome(() => thingsIn(text, {}));
  if (!found?.length) return refusal(/^\s*[[<{]/.test(text) ? fault : String(faultOf(text)));
  const rules = withLevel(text, FREE_RULES);
  const questions = questionsOf({ grid: text, rules });
  // A missing tileset is an error only once the rules have a name that might be in it.
  const [plain, named] = [questions, [...questions, { name: "any name", guess: null }]]
    .map((asked) => faultOf(text, trialRules(readRules(rules) ?? {}, asked)) ?? "")
    .map((why) => why.replace(COMPLAINTS.missingFile, "$1: open the two together."));
  if (COMPLAINTS.missingFile.test(plain) || COMPLAINTS.ragged.test(plain)) return refusal(plain);
  const reading = levelReading("Map", text, present);
  if (COMPLAINTS.missingFile.test(named)) reading.notes.push(`Names are lacking: ${named}`);
  return reading;
}

/**
 * @param {string} text
 * @param {Level} present the level in use
 * @returns {Reading}
 */
export function readText(text, { grid, rules }) {
  if (isRules(text)) return { ...certain([]), certain: false, rules: withLevel(grid, text) };
  const saved = savedLevel(text);
  if (saved) return saved;
  if (faultOf(text) === null) return levelReading("Grid of numbers", text, rules);
  if (keptRules(text, rules)?.isWhole) return levelReading("Map", text, rules);
  if (STRUCTURED.test(text)) return foreign(text) ?? structured(text, rules);
  const reading = numbers(text, rules);
  return reading.offers.length ? reading : foreign(text) ?? characters(text, reading, rules);
}
