// Sorts files that come together into levels, their rules, and the parts that they refer to.

import { isRules } from "../rules.js";
import { textOf } from "./decode.js";
import { MOST_OFFERS, readText, refusal, withLevel } from "./reading.js";
import { messageOf } from "./sqlite.js";

/** @import { Level, Reading, Upload } from "../types.js" */
/** @typedef {{ name: string, text: string }} TextFile */

const MOST_FAULTS = 5;

/** @type {(file: TextFile, endings: string) => boolean} */
const endsIn = ({ name }, endings) => new RegExp(`\\.(${endings})$`, "i").test(name);

/** @type {(file: TextFile) => boolean} */
const isTiledMap = ({ text }) => /^\s*[<{][^]*(<map\s|"layers"\s*:)/.test(text);

/**
 * Whether it is a tileset, a template, or a level of a project that is at hand.
 * @param {TextFile} file
 * @param {TextFile[]} files
 */
function isPart(file, files) {
  if (endsIn(file, "ldtkl")) return files.some((other) => endsIn(other, "ldtk"));
  return endsIn(file, "tsx|tsj|tx|tj")
    || !isTiledMap(file) && /"type"\s*:\s*"(tileset|template)"/.test(file.text);
}

/**
 * The level's text, in a bundle if it may refer to any of the other files.
 * @param {TextFile} file
 * @param {TextFile[]} parts
 * @param {TextFile[]} levels
 */
function bundled(file, parts, levels) {
  const isWorld = endsIn(file, "world");
  const others = isWorld ? [...parts, ...levels.filter(isTiledMap)] : parts;
  if (!others.length || !(isWorld || isTiledMap(file) || endsIn(file, "ldtk"))) return file.text;
  const files = Object.fromEntries(others.map(({ name, text }) => [name, text]));
  return JSON.stringify({ name: file.name, data: file.text, files });
}

/**
 * The rules of the same name, or else the only ones in its folder, or the only ones at all.
 * @param {TextFile} level
 * @param {TextFile[]} rules
 */
function rulesFor(level, rules) {
  for (const difference of [/\.[^./]*$/, /[^/]*$/, /.*/]) {
    const near = rules.filter(({ name }) =>
      name.replace(difference, "") === level.name.replace(difference, ""));
    if (near.length === 1) return near[0];
  }
  return null;
}

/**
 * @param {string} text
 * @param {TextFile} rules
 * @returns {Reading}
 */
function readWith(text, rules) {
  const reading = readText(text, { grid: "", rules: rules.text });
  const byGrid = new Map(reading.offers.toReversed().map((each) => [each.level.grid, each]));
  const offers = [...byGrid.values()].reverse().map(({ label, level: { grid }, origin }) => ({
    label: label.replace(/, with (the rules in use|new rules)$/, ""),
    level: { grid, rules: withLevel(grid, rules.text) },
    origin: { ...origin, group: rules.name },
  }));
  return { ...reading, offers, certain: reading.certain || offers.length === 1 };
}

/**
 * @param {[name: string, reading: Reading][]} named
 * @returns {Reading}
 */
function merged(named) {
  const opened = named.filter(([, { offers }]) => offers.length)
    .sort(([, one], [, other]) => Number(other.certain) - Number(one.certain));
  const offers = opened.flatMap(([name, reading]) => reading.offers.map((each) => {
    const label = reading.offers.length > 1 ? `${name}: ${each.label}` : name;
    return opened.length > 1 ? { ...each, label } : each;
  }));
  const faults = named.flatMap(([name, reading]) =>
    reading.faults.map((fault) => `${name} was not opened. ${fault}`));
  const more = faults.splice(MOST_FAULTS).length;
  const notes = [...new Set(opened.flatMap(([, reading]) => reading.notes))];
  if (offers.splice(MOST_OFFERS).length) notes.push(`These are the first ${MOST_OFFERS} levels.`);
  return {
    ...(opened[0] ?? named[0])[1],
    offers,
    notes,
    faults: more ? [...faults, `Nor were ${more} more.`] : faults,
    sql: named.map(([, { sql }]) => sql).filter(Boolean).join("\n") || undefined,
  };
}

/**
 * @param {Upload[]} uploads at least one
 * @param {Level} present the level in use
 * @returns {Reading}
 */
export function readFiles(uploads, present) {
  /** @type {[name: string, reading: Reading][]} */
  const unread = [];
  const files = uploads.flatMap(({ name, bytes }) => {
    try {
      return [{ name, text: textOf(bytes) }];
    } catch (error) {
      unread.push([name, refusal(messageOf(error))]);
      return [];
    }
  });
  const rules = files.filter(({ text }) => isRules(text));
  const parts = files.filter((file) => isPart(file, files));
  const levels = files.filter((file) => !rules.includes(file) && !parts.includes(file))
    .sort((one, other) => Number(endsIn(other, "world")) - Number(endsIn(one, "world")));
  /** @type {(file: TextFile) => [name: string, reading: Reading]} */
  const read = (file) => {
    const text = bundled(file, parts, levels);
    const own = levels.includes(file) && rulesFor(file, rules);
    return [file.name, own ? readWith(text, own) : readText(text, present)];
  };
  return merged([...(levels.length ? levels : files).map(read), ...unread]);
}
