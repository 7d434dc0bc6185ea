// Opens a database file for the console.

import { mount, schemaNames, takeSnapshot } from "./snapshot.js";
import { messageOf, quoteName, rows, sqlite3, value } from "./sqlite.js";

/** @import { Database } from "@sqlite.org/sqlite-wasm" */
/** @import { Snapshot, Upload } from "../types.js" */

const SMALLEST_PAGE = 512;
const WAL_VERSION = 2;
const VERSION_BYTES = [18, 20];
const ENCODING_BYTE = 59;
const UTF_8 = 1;

/** @type {(name: string, how: string) => string} */
const remedy = (name, how) => `In a shell, sqlite3 ${name} ${how} | sqlite3 copy.db`;

/**
 * What is wrong with the file's pages, or null. A check that cannot run, for want of one of the
 * user's own functions, finds nothing.
 * @param {Database} file
 */
function damageIn(file) {
  try {
    // Without shared memory, a log can be read only under an exclusive lock.
    file.exec("PRAGMA locking_mode = EXCLUSIVE; PRAGMA ignore_check_constraints = ON");
    const finding = String(file.selectValue("PRAGMA quick_check(1)"));
    return /^\*\*\*.*\n(.*)/.exec(finding)?.[1] ?? null;
  } catch (error) {
    return /malformed|not a database/.test(messageOf(error)) ? messageOf(error) : null;
  }
}

/**
 * The database with its write-ahead log applied, in the rollback mode that memory needs.
 * @param {Upload} database
 * @param {Uint8Array | null} log
 */
function checkpointed({ name, bytes }, log) {
  if (bytes[ENCODING_BYTE] > UTF_8) {
    throw new Error("Its text is in UTF-16, which SQLite's WebAssembly build cannot read. "
      + `${remedy(name, ".dump")} makes a copy in UTF-8.`);
  }
  const path = `/${crypto.getRandomValues(new Uint32Array(1))}.db`;
  sqlite3.capi.sqlite3_js_posix_create_file(path, bytes);
  if (log?.length) sqlite3.capi.sqlite3_js_posix_create_file(`${path}-wal`, log);
  const file = new sqlite3.oo1.DB(path, "w");
  try {
    const damage = bytes.length % SMALLEST_PAGE ? "it is cut short" : damageIn(file);
    if (!damage) return sqlite3.capi.sqlite3_js_db_export(file).fill(1, ...VERSION_BYTES);
    throw new Error(`It is damaged (${damage}). ${remedy(name, ".recover")} saves what is left.`);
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
  const stem = fileName.toLowerCase().replace(/^.*\/|\.[^.]*$/g, "").replace(/\W/g, "_") || "file";
  let name = stem;
  for (let number = 2; taken.includes(name); number++) name = `${stem}${number}`;
  return name;
}

/**
 * @param {Upload} database
 * @param {Uint8Array | null} log its write-ahead log, if that came too
 * @returns {{ notes: string[], snapshot: Snapshot }}
 */
export function openDatabase(database, log) {
  const { name, bytes } = database;
  const schema = schemaFor(name);
  mount(schema, checkpointed(database, log));
  const tables = rows(`SELECT name FROM ${quoteName(schema)}.sqlite_schema
                       WHERE type = 'table' AND name NOT GLOB 'sqlite_*'`).map((row) => row.name);
  const notes = [`The console has ${name} as "${schema}". Tables: ${tables.join(", ") || "none"}.`];
  if (bytes[VERSION_BYTES[0]] === WAL_VERSION && !log) {
    notes.push(`If ${name}-wal exists, open the two together: it has the latest changes.`);
  }
  return { notes, snapshot: takeSnapshot() };
}
