// Reads text that is made of lines: a judge's input, a table or a map, of which it may be several.

import { FREE_RULES, addTiles } from "../rules.js";
import { COMPLAINTS } from "./complaints.js";
import { MOST_OFFERS, certain, levelReading, offer, refusal } from "./offers.js";
import { notAMap, questionsOf, trialRules } from "./questions.js";
import { faultOf, outcome, rows } from "./sqlite.js";
import { mapInCells, tableGrid } from "./table.js";

/** @import { Reading } from "../types.js" */

const TITLE = /^\s*(\p{L}\p{Ll}{2}[\p{L}\d '’:-]*)(?:\r?\n)+/u;
const ENDS_IN_NUMBERS = /(^|\n)[-+\d.,;\t "]*\d[.,;\t ]+-?\d[-+\d.,;\s"]*$/;

/** @param {string} text */
function linesOf(text) {
  return text.split(/\r?\n/).filter((line) => line.trim());
}

/** @param {string[]} lines */
function isEven(lines) {
  return lines.every((line) => [...line].length === [...lines[0]].length);
}

/**
 * The text as a map in which what might separate cells is floor.
 * @param {string} label
 * @param {string} text
 */
function asDrawn(label, text) {
  const marks = [" ", ...[",", ";"].filter((mark) => text.includes(mark))];
  return offer(label, text, addTiles(FREE_RULES, marks.map((mark) => [mark, 0])));
}

/**
 * A single line could be any words, and so is only offered.
 * @param {string} text
 * @param {string} present
 * @returns {Reading}
 */
function bareMap(text, present) {
  const questions = questionsOf({ grid: text, rules: "" }).filter(({ name }) => name !== " ");
  const fault = faultOf(text, trialRules({}, questions)) ?? "";
  const lines = linesOf(text);
  const ragged = !isEven(lines) && COMPLAINTS.ragged.exec(fault)?.[0];
  if (!questions.length) return refusal(notAMap(text) ?? fault);
  if (!ragged) {
    const reading = levelReading("Map", text, present);
    return { ...reading, certain: reading.certain && lines.length > 1 };
  }
  const isWalled = lines.every((line) => /#\s*$/.test(line));
  const offers = isWalled ? [asDrawn("Map, with short lines filled with floor", text)] : [];
  return { ...refusal(`It is no rectangle: ${ragged}.`), offers };
}

/**
 * A first line is a title if it is words, most of whose letters the rest lacks. If it is also as
 * wide as a row, the user has to say.
 * @param {string} text
 * @param {string} present
 * @returns {Reading}
 */
function map(text, present) {
  const whole = bareMap(text, present);
  const [heading = "", title = ""] = TITLE.exec(text) ?? [];
  const rest = text.slice(heading.length);
  const unused = [...title].filter((letter) => !rest.includes(letter));
  const titled = unused.length > title.length / 2 && bareMap(rest, present);
  if (!titled || !titled.certain) return whole;
  const others = whole.offers.slice(-1).map((each) => ({ ...each, label: "With its first line" }));
  const notes = [`"${title.trim()}" seems to be a title, and no part of the map.`];
  return { ...certain([...titled.offers, ...others], notes), certain: !isEven(linesOf(text)) };
}

/**
 * A map whose characters are separated. Spaces alone might as well be floor.
 * @param {string} text
 * @param {string} cells
 * @param {string} present
 */
function separatedMap(text, cells, present) {
  const reading = { ...levelReading("Map in cells", cells, present), table: text };
  if (/[\t,;]/.test(text)) return reading;
  const offers = [...reading.offers, asDrawn("Map with spaces as floor", text)];
  return { ...reading, offers, certain: false };
}

/**
 * What the readers of a judge's input and of CSV make of the text.
 * @param {string} text
 * @param {string} present
 * @returns {Reading}
 */
export function numbers(text, present) {
  const sql = `SELECT * FROM dungeon_cases(:text) LIMIT ${MOST_OFFERS}`;
  const judged = outcome(() => rows(sql, { text }));
  const cases = (judged.found ?? []).map(({ number, grid }) =>
    levelReading(`Judge's case ${number}`, String(grid), present));
  const { found, fault = "" } = outcome(() => tableGrid(text));
  const table = found ? [{ ...offer("Table of numbers (CSV)", found, ""), table: text }] : [];
  const digits = found && /^[\d\r\n]+$/.test(text) ? levelReading("Map", text, present).offers : [];
  const doubts = COMPLAINTS.doubtfulLine.test(fault) ? [fault] : [];
  // Each case is listed once, and not with rules that are in doubt.
  const listed = cases.map(({ offers, certain }) => offers[certain ? 0 : 1]);
  const offers = [...listed, ...table, ...digits];
  if (!offers.length) {
    const isJudged = /^\s*\d+( +\d+)? *\r?\n/.test(text) && judged.fault;
    return { ...refusal(isJudged ? `${judged.fault}\nAs CSV: ${fault}` : fault), table: text };
  }
  const notes = [...doubts];
  if (cases.length === MOST_OFFERS) notes.push(`These are the first ${MOST_OFFERS} cases.`);
  if (found && /\d\r?\n\s*\n[-\s]*\d/.test(text)) notes.push("Empty lines were dropped.");
  const isOnly = [cases, table, digits, doubts].filter((each) => each.length).length === 1;
  return { offers, certain: isOnly, notes, faults: [], table: doubts.length ? text : undefined };
}

/**
 * @param {string} text
 * @param {Reading} refused what the readers of numbers have said
 * @param {string} present
 * @returns {Reading}
 */
export function characters(text, refused, present) {
  const cells = mapInCells(text);
  if (cells) return separatedMap(text, cells, present);
  if (ENDS_IN_NUMBERS.test(text.slice(-200))) return refused;
  if (!COMPLAINTS.csv.test(notAMap(text) ?? "")) return map(text, present);
  if (!isEven(linesOf(text)) || text.includes("\t")) return refused;
  return { ...refused, offers: [asDrawn("Map with its separators as floor", text)], faults: [] };
}
