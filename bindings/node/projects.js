"use strict";
// Gathers the files of Tiled's and LDtk's projects, since the extension never opens one.

const fs = require("node:fs");
const path = require("node:path");

/** @import { Ranked, Queryable } from "./types" */
/** @typedef {{ text: string, references: string[], levels: string[] }} ProjectFile */

const SOLVE =
  "SELECT status, best, bound, route, reason FROM dungeon_solve(?, dungeon_rules(?, ?))";
const IS_WHOLE =
  "SELECT coalesce(json_type(dungeon_rules(?), '$.world'), 'false') <> 'false' AS whole";

// Node has no XML parser. Tiled escapes only these in an attribute, and a path that is missed here
// is one that the query names.
const REFERENCE = /<(?:tileset|object)\s(?:[^<>]*?\s)?(?:source|template)=(["'])(.*?)\1/g;
/** @type {Record<string, string>} */
const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/**
 * A damaged file refers to nothing, and the extension says what is wrong with it.
 * @param {string} text
 * @returns {ProjectFile}
 */
function parse(text) {
  if (text.trimStart().startsWith("<")) {
    const references = [...text.matchAll(REFERENCE)].map((match) =>
      match[2].replace(/&(amp|lt|gt|quot|apos);/g, (_, name) => ENTITIES[name]));
    return { text, references, levels: [] };
  }
  /** @type {ProjectFile} */
  const file = { text, references: [], levels: [] };
  try {
    const pending = [JSON.parse(text)];
    for (const member of pending) {
      const { template, externalRelPath, fileName, firstgid, source } = member;
      for (const reference of [template, externalRelPath, fileName, firstgid && source])
        if (typeof reference === "string") file.references.push(reference);
      if ("layerInstances" in member) file.levels.push(String(member.identifier ?? ""));
      for (const inner of Object.values(member))
        if (inner && typeof inner === "object") pending.push(inner);
    }
  } catch {
    return { text, references: [], levels: [] };
  }
  return file;
}

/** @param {string} name */
function read(name) {
  const bytes = fs.readFileSync(name);
  try {
    return parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch (cause) {
    throw new Error(`sqlite-dungeon: ${name} is not UTF-8`, { cause });
  }
}

/** @param {string} name */
const isFile = (name) => fs.existsSync(name) && fs.statSync(name).isFile();

/**
 * @param {string} from
 * @param {ProjectFile} file
 */
function referredBy(from, file) {
  return [...new Set(file.references)].map((written) => {
    const reference = written.replaceAll("\\", "/");
    return path.join(path.isAbsolute(reference) ? "" : path.dirname(from), reference);
  });
}

/**
 * @param {string} name
 * @param {ProjectFile} own
 * @param {Map<string, ProjectFile>} known the files that were read before, which many maps share
 */
function gather(name, own, known) {
  /** @type {Map<string, string>} */
  const files = new Map();
  const pending = [{ from: name, file: own }];
  for (const { from, file } of pending) {
    for (const found of referredBy(from, file)) {
      if (files.has(found) || !isFile(found)) continue;
      const referred = known.get(found) ?? read(found);
      known.set(found, referred);
      files.set(found, referred.text);
      pending.push({ from: found, file: referred });
    }
  }
  const project = `${path.dirname(path.resolve(name))}.ldtk`;
  if (name.endsWith(".ldtkl") && isFile(project))
    files.set(path.basename(project), read(project).text);
  return JSON.stringify({ name, data: own.text, files: Object.fromEntries(files) });
}

/** @type {typeof import("./types").bundle} */
function bundle(name) {
  return gather(name, read(name), new Map());
}

/**
 * Tiled also saves maps as .json, as it does tilesets, and other programs much else.
 * @param {string} name
 */
function isLevel(name) {
  if (!/\.(tmx|tmj|ldtk|world|json)$/i.test(name) || !isFile(name)) return false;
  if (!/\.json$/i.test(name)) return true;
  const bytes = fs.readFileSync(name);
  return bytes.includes('"layers"') && bytes.includes('"tilewidth"');
}

/**
 * LDtk keeps copies of a project in a folder "backups".
 * @param {string} folder
 * @returns {string[]}
 */
function filesBelow(folder) {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (/^\.|^(backups|node_modules)$/.test(entry.name)) return [];
    const name = path.join(folder, entry.name);
    return entry.isDirectory() ? filesBelow(name) : [name];
  });
}

/**
 * A Tiled world is ranked in place of its maps, or else not at all.
 * @param {string[]} names
 * @param {boolean} isWhole
 */
function worldsOrMaps(names, isWhole) {
  const worlds = names.filter((name) => /\.world$/i.test(name));
  const textOf = (/** @type {string} */ name) => new TextDecoder().decode(fs.readFileSync(name));
  const mapsOf = (/** @type {string} */ name) => referredBy(name, parse(textOf(name)));
  const left = new Set(isWhole ? worlds.flatMap(mapsOf) : worlds);
  return names.filter((name) => !left.has(name));
}

/**
 * @param {ReturnType<Queryable["prepare"]>} solve
 * @param {string} name
 * @param {string} rules
 * @param {boolean} isWhole
 * @param {Map<string, ProjectFile>} known
 * @returns {Ranked[]}
 */
function rankFile(solve, name, rules, isWhole, known) {
  const blank = { name, level: null, status: "invalid", best: null, bound: null, route: null };
  let own, source;
  try {
    own = read(name);
    source = gather(name, own, known);
  } catch (error) {
    return [{ ...blank, reason: /** @type {Error} */ (error).message }];
  }
  return (own.levels.length && !isWhole ? own.levels : [null]).map((level, number) => {
    const pick = level === null ? null : JSON.stringify({ level: number });
    return { ...blank, level, reason: null, ...Object(solve.get(source, rules, pick)) };
  });
}

/**
 * JSON.stringify() would make a wall of NaN, and drop what is undefined. The query refuses their
 * names.
 * @param {string | object} rules
 */
function rulesText(rules) {
  if (typeof rules === "string" || Buffer.isBuffer(rules)) return String(rules);
  return JSON.stringify(rules, (_, value) =>
    ["object", "boolean"].includes(typeof value) || Number.isFinite(value) ? value : String(value));
}

/** @type {typeof import("./types").rank} */
function rank(db, start, rules) {
  const text = rulesText(rules);
  const isWhole = Boolean(Object(db.prepare(IS_WHOLE).get(text)).whole);
  const names = isFile(start)
    ? [start]
    : worldsOrMaps(filesBelow(start).sort().filter(isLevel), isWhole);
  if (!names.length)
    throw new Error(`sqlite-dungeon: there is no Tiled map or .ldtk project in ${start}`);
  const solve = db.prepare(SOLVE);
  const known = new Map();
  const order = (/** @type {Ranked} */ row) => Number(row.best ?? Number.MAX_VALUE);
  return names
    .flatMap((name) => rankFile(solve, name, text, isWhole, known))
    .sort((a, b) => order(a) - order(b));
}

module.exports = { bundle, rank };
