// Starts the official SQLite build with the extension in it, and runs queries.

import initSqlite from "@sqlite.org/sqlite-wasm";
import sqliteBase64 from "@sqlite.org/sqlite-wasm/sqlite3.wasm";
import { load } from "sqlite-dungeon/wasm";

/** @import { Database, PreparedStatement, Sqlite3Static } from "@sqlite.org/sqlite-wasm" */
/** @import { Level, Progress, Row } from "../types.js" */
/** @typedef {Record<string, string | Uint8Array | null>} Parameters */

export const SQL_COMMENTS = /--.*|\/\*[^]*?(\*\/|$)/g;

const REPORT_MS = 200;

/** @type {Sqlite3Static} */
export let sqlite3;

/** @type {Database} */
export let db;

/** @param {string} base64 */
function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

export async function start() {
  // Those file systems would fetch a script or keep data in the browser.
  const vfs = { "kvvfs": true, "opfs": true, "opfs-sahpool": true, "opfs-wl": true };
  Object.assign(globalThis, { sqlite3ApiConfig: { disable: { vfs }, warn() {} } });
  const compiled = await WebAssembly.compile(bytesOf(sqliteBase64));
  /** @type {(imports: WebAssembly.Imports, done: (...made: object[]) => void) => void} */
  const instantiateWasm = (imports, done) => {
    WebAssembly.instantiate(compiled, imports).then((instance) => done(instance, compiled));
  };
  const init = /** @type {(options: object) => Promise<Sqlite3Static>} */ (initSqlite);
  sqlite3 = await init({ instantiateWasm });
  await load(sqlite3);
  db = new sqlite3.oo1.DB();
  db.createFunction("playground_progress", reportPlace, { arity: 3 });
}

/** @param {Progress} progress */
export function report(progress) {
  postMessage({ progress });
}

let reportedAt = 0;

/**
 * A condition that always holds, and tells the page which cell a query has come to.
 * @param {number} _ the context
 * @param {unknown[]} coordinates
 */
function reportPlace(_, ...coordinates) {
  if (Date.now() - reportedAt < REPORT_MS) return 1;
  reportedAt = Date.now();
  const [floor, row, col] = coordinates.map(Number);
  report({ place: { floor, row, col } });
  return 1;
}

/**
 * Calls `use` with the prepared statement, in which those parameters that it names are bound.
 * @template T
 * @param {string} sql
 * @param {Parameters} parameters
 * @param {(statement: PreparedStatement) => T} use
 */
export function withStatement(sql, parameters, use) {
  const statement = db.prepare(sql);
  try {
    for (const [name, value] of Object.entries(parameters)) {
      const index = statement.getParamIndex(`:${name}`);
      if (index) statement.bind(index, value);
    }
    return use(statement);
  } finally {
    statement.finalize();
  }
}

/**
 * @param {string} sql
 * @param {Parameters} [parameters]
 * @returns {Row[]}
 */
export function rows(sql, parameters = {}) {
  return withStatement(sql, parameters, (statement) => {
    const names = statement.columnCount ? statement.getColumnNames() : [];
    const found = [];
    while (statement.step()) {
      found.push(Object.fromEntries(names.map((name, i) => [name, statement.getString(i)])));
    }
    return found;
  });
}

/**
 * Blank rules are no rules.
 * @param {Level} level
 */
export function parametersOf({ grid, rules }) {
  return { grid, rules: rules.trim() ? rules : null };
}

/**
 * @param {string} sql
 * @param {Level} level bound to :grid and :rules
 */
export function levelRows(sql, level) {
  return rows(sql, parametersOf(level));
}

/**
 * The first column of the first row, as text.
 * @param {string} sql
 * @param {Parameters} [parameters]
 */
export function value(sql, parameters = {}) {
  return withStatement(sql, parameters, (row) => (row.step() ? row.getString(0) : null));
}

/**
 * What `work` gives, or null if SQLite refuses it.
 * @template T
 * @param {() => T} work
 */
export function attempt(work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof sqlite3.SQLite3Error) return null;
    throw error;
  }
}

/**
 * What `work` gives, or else why it fails.
 * @template T
 * @param {() => T} work
 * @returns {{ found?: T, fault?: string }}
 */
export function outcome(work) {
  try {
    return { found: work() };
  } catch (error) {
    return { fault: messageOf(error) };
  }
}

/**
 * The extension's complaint about a level, or null.
 * @param {string | Uint8Array} grid
 * @param {string} [rules]
 */
export function faultOf(grid, rules = "") {
  return value("SELECT dungeon_error(:grid, :rules)", { grid, rules: rules.trim() || null });
}

/**
 * An error's message, less the result code that the JavaScript API puts before it.
 * @param {unknown} error
 */
export function messageOf(error) {
  const message = error instanceof Error ? error.message : String(error);
  return message.replace(/^(SQLITE_\w+: )?sqlite3 result code \d+: /, "");
}

/** @param {string} name */
export function quoteName(name) {
  return `"${name.replaceAll('"', '""')}"`;
}
