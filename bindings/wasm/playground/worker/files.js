// Sorts files that come together into levels, their rules, and the parts that they refer to.

import { isRules } from "../rules.js";
import { textOf } from "./decode.js";
import { MOST_OFFERS, refusal, withLevel } from "./offers.js";
import { readText, savedLevel } from "./reading.js";
import { outcome } from "./sqlite.js";

/** @import { Level, Reading, Upload } from "../types.js" */
/** @typedef {{ name: string, text: string }} TextFile */

const MOST_FAULTS = 5;
const UNCLAIMED = "It holds rules, but which level they are for is unclear: open it on its own.";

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

/** @type {(file: TextFile) => string} */
const stemOf = ({ name }) => name.replace(/\.[^/]*$/, "");

/** @type {(file: TextFile) => string} */
const folderOf = ({ name }) => name.replace(/[^/]*$/, "");

/**
 * A file that is named as rules counts as such even if it has a mistake. Passed over, it would
 * leave its level with a plausible answer under no rules.
 * @param {TextFile} file
 * @param {TextFile[]} files
 */
function holdsRules(file, files) {
  if (isRules(file.text)) return true;
  const isNamed = /rules[^/]*$/i.test(file.name)
    || files.some((other) => other !== file && stemOf(other) === stemOf(file));
  if (!isNamed || !endsIn(file, "json5?") || isPart(file, files)) return false;
  const isLevel = readText(file.text, { grid: "", rules: "" }).offers.length > 0;
  return !isLevel && !isTiledMap(file) && /^\s*[{/]/.test(file.text);
}

/**
 * The rules of the same name. Failing those, of the rules that are named after no level, the only
 * ones in its folder, or the only ones at all.
 * @param {TextFile} level
 * @param {TextFile[]} levels
 * @param {TextFile[]} rules
 */
function rulesFor(level, levels, rules) {
  const general = rules.filter((each) => !levels.some((other) => stemOf(other) === stemOf(each)));
  return [
    rules.filter((each) => stemOf(each) === stemOf(level)),
    general.filter((each) => folderOf(each) === folderOf(level)),
    general,
  ].find((near) => near.length === 1)?.[0];
}

/**
 * @param {string} text
 * @param {TextFile} rules
 * @returns {Reading}
 */
function readWith(text, rules) {
  const reading = readText(text, { grid: "", rules: rules.text });
  const byGrid = new Map(reading.offers.toReversed().map((each) => [each.level.grid, each]));
  const distinct = [...byGrid.values()].reverse();
  const offers = distinct.map(({ label, level: { grid }, origin, table }) => ({
    table,
    label: label.replace(/, with (the rules in use|new rules)$/, ""),
    level: { grid, rules: withLevel(grid, rules.text) },
    origin: { ...origin, group: rules.name },
  }));
  if (offers.length === 1) return { ...reading, offers, certain: true, notes: [], faults: [] };
  return { ...reading, offers, tableRules: rules.text };
}

/**
 * Maps share their tiles across files, but numbers share rules only within one.
 * @param {(Reading & { name: string })[]} named
 * @returns {Reading}
 */
function merged(named) {
  const opened = named.filter(({ offers }) => offers.length)
    .sort((one, other) => Number(other.certain) - Number(one.certain));
  const offers = opened.flatMap(({ name, offers: own }) => own.map((each) => ({
    ...each,
    label: opened.length === 1 ? each.label : own.length > 1 ? `${name}: ${each.label}` : name,
    origin: each.origin.group === "numbers" ? { ...each.origin, group: name } : each.origin,
  })));
  const faults = named.flatMap((file) =>
    file.faults.map((fault) => `${file.name} was not opened. ${fault}`));
  const more = faults.splice(MOST_FAULTS).length;
  const notes = [...new Set(opened.flatMap((file) => file.notes))];
  if (offers.splice(MOST_OFFERS).length) notes.push(`These are the first ${MOST_OFFERS} levels.`);
  return {
    ...opened[0] ?? named[0],
    offers,
    notes,
    faults: more ? [...faults, `Nor were ${more} more.`] : faults,
    sql: named.map(({ sql }) => sql).filter(Boolean).join("\n") || undefined,
  };
}

/**
 * @param {Upload[]} uploads at least one
 * @param {Level} present the level in use
 * @returns {Reading}
 */
export function readFiles(uploads, present) {
  const decoded = uploads.map(({ name, bytes }) => ({ name, ...outcome(() => textOf(bytes)) }));
  const files = decoded.flatMap(({ name, found }) =>
    (found === undefined ? [] : [{ name, text: found }]));
  const rules = files.filter((file) => holdsRules(file, files));
  const parts = files.filter((file) => isPart(file, files));
  const levels = files.filter((file) => !rules.includes(file) && !parts.includes(file))
    .sort((one, other) => Number(endsIn(other, "world")) - Number(endsIn(one, "world")));
  const unused = new Set(levels.length ? rules : []);
  const named = (levels.length ? levels : files).map((file) => {
    const text = bundled(file, parts, levels);
    const own = levels.includes(file) && !savedLevel(text) && rulesFor(file, levels, rules);
    if (own) unused.delete(own);
    return { name: file.name, ...own ? readWith(text, own) : readText(text, present) };
  });
  return merged([
    ...named,
    ...decoded.flatMap(({ name, fault }) => (fault ? [{ name, ...refusal(fault) }] : [])),
    ...[...unused].map(({ name }) => ({ name, ...refusal(UNCLAIMED) })),
  ]);
}
