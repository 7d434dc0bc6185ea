// Opens a database file for the console, and finds the levels in its tables.

import { textOf } from "./decode.js";
import { MOST_OFFERS, levelOptions } from "./reading.js";
import { mount, schemaNames, takeSnapshot } from "./snapshot.js";
import { attempt, faultOf, quoteName, rows, sqlite3, value, withStatement } from "./sqlite.js";

/** @import { SqlValue } from "@sqlite.org/sqlite-wasm" */
/** @import { Offer, Reading, Snapshot } from "../types.js" */

const ROWS_SEARCHED = 1000;
const WAL_VERSION = 2;
const VERSION_BYTES = [18, 20];

/**
 * The database with its write-ahead log applied, in the rollback mode that memory needs.
 * Throws if it is damaged.
 * @param {Uint8Array} bytes
 * @param {Uint8Array | null} log
 */
function checkpointed(bytes, log) {
  const path = `/${crypto.getRandomValues(new Uint32Array(1))}.db`;
  sqlite3.capi.sqlite3_js_posix_create_file(path, bytes);
  if (log?.length) sqlite3.capi.sqlite3_js_posix_create_file(`${path}-wal`, log);
  const file = new sqlite3.oo1.DB(path, "w");
  try {
    // Without shared memory, a log can be read only under an exclusive lock.
    file.exec("PRAGMA locking_mode = EXCLUSIVE; SELECT count(*) FROM sqlite_schema");
    return sqlite3.capi.sqlite3_js_db_export(file).fill(1, ...VERSION_BYTES);
  } finally {
    file.close();
  }
}

/**
 * `main` while that is empty. Otherwise a new name, so that no table of the user's is lost.
 * @param {string} fileName
 */
function schemaFor(fileName) {
  if (value("SELECT count(*) FROM main.sqlite_schema") === "0") return "main";
  const taken = ["temp", ...schemaNames()];
  const stem = fileName.toLowerCase().replace(/\.[^.]*$/, "").replace(/\W/g, "_") || "file";
  let name = stem;
  for (let number = 2; taken.includes(name); number++) name = `${stem}${number}`;
  return name;
}

/** @param {SqlValue | undefined} stored */
function storedText(stored) {
  if (!(stored instanceof Uint8Array)) return typeof stored === "string" ? stored : "";
  try {
    return textOf(stored);
  } catch {
    return "";
  }
}

/**
 * Any text is some map, so one is offered only if its column's name or its lines suggest it.
 * @param {string} column
 * @param {string} grid
 */
function looksLikeLevel(column, grid) {
  const widths = grid.trim().split(/\r?\n/).map((line) => line.length);
  return /^(grid|map|board|tower)s?$/i.test(column) && grid !== ""
    || /^\s*(\[\s*["[]|<\?xml|<map)|"(layers|layerInstances)"/.test(grid)
    || widths.length > 1 && widths.every((width) => width === widths[0])
    || grid !== "" && faultOf(grid) === null;
}

/**
 * @param {string} table
 * @param {number} number
 * @param {[column: string, stored: SqlValue][]} row
 * @returns {Offer[]}
 */
function rowOffers(table, number, row) {
  const named = (/** @type {RegExp} */ pattern) => row.find(([name]) => pattern.test(name))?.[1];
  const rules = storedText(named(/^rules$/i));
  const name = String(named(/^(name|title)$/i) ?? `row ${number}`).slice(0, 60);
  return row.flatMap(([column, stored]) => {
    const grid = storedText(stored);
    if (/^rules$/i.test(column) || !looksLikeLevel(column, grid)) return [];
    const label = `${name} (${table}.${column})`;
    const options = rules ? [] : levelOptions(grid, "");
    if (!options[0]?.guessed) return [{ label, level: { grid, rules } }];
    return options.map((option) => ({ label: `${label}: ${option.label}`, level: option.level }));
  });
}

/**
 * @param {string} schema
 * @param {string} table
 */
function tableOffers(schema, table) {
  const sql = `SELECT * FROM ${quoteName(schema)}.${quoteName(table)} LIMIT ${ROWS_SEARCHED}`;
  return withStatement(sql, {}, (statement) => {
    const columns = statement.getColumnNames();
    /** @type {Offer[]} */
    const offers = [];
    for (let number = 1; offers.length < MOST_OFFERS && statement.step(); number++) {
      offers.push(...rowOffers(table, number, columns.map((name, i) => [name, statement.get(i)])));
    }
    return offers;
  });
}

/**
 * @param {string} fileName
 * @param {Uint8Array} bytes
 * @param {Uint8Array | null} log the file's write-ahead log, if it came too
 * @returns {{ reading: Reading, snapshot: Snapshot }}
 */
export function openDatabase(fileName, bytes, log) {
  const schema = schemaFor(fileName);
  mount(schema, checkpointed(bytes, log));
  const tables = rows(`SELECT name FROM ${quoteName(schema)}.sqlite_schema
                       WHERE type = 'table' AND name NOT GLOB 'sqlite_*'`)
    .map((row) => String(row.name));
  const found = tables.flatMap((table) => attempt(() => tableOffers(schema, table)) ?? []);
  const offers = found.slice(0, MOST_OFFERS);
  const notes = [`The console has ${fileName} as "${schema}". Tables: ${tables.join(", ")}.`];
  if (bytes[VERSION_BYTES[0]] === WAL_VERSION && !log) {
    notes.push(`If ${fileName}-wal exists, open the two together: it has the latest changes.`);
  }
  if (!offers.length) notes.push(`No level is in the first ${ROWS_SEARCHED} rows of a table.`);
  if (offers.length === MOST_OFFERS) notes.push("These are the first; a query opens any other.");
  return { reading: { offers, certain: false, notes }, snapshot: takeSnapshot() };
}
