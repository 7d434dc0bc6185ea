// Runs the console's SQL, a statement at a time.

import { textOf } from "./decode.js";
import { takeSnapshot } from "./snapshot.js";
import { db, faultOf, messageOf, sqlite3, withStatement } from "./sqlite.js";

/** @import { PreparedStatement } from "@sqlite.org/sqlite-wasm" */
/** @import { Level, Progress, Table, Value } from "../types.js" */

const MOST_ROWS = 500;
const MOST_VALUES = 10_000;
const MOST_CHARACTERS = 4000;
const MOST_BYTES = 32;
const COMMENTS = /--.*|\/\*[^]*?(\*\/|$)/g;

/** @param {Progress} progress */
function report(progress) {
  postMessage({ progress });
}

/** @param {string} script */
function* statementsOf(script) {
  let pending = "";
  for (const piece of script.split(/(?<=;)/)) {
    pending += piece;
    if (!sqlite3.capi.sqlite3_complete(pending)) continue;
    yield pending;
    pending = "";
  }
  yield pending;
}

/**
 * @param {Uint8Array} bytes
 * @returns {Value}
 */
function blobValue(bytes) {
  const head = [...bytes.subarray(0, MOST_BYTES)].map((byte) => byte.toString(16).padStart(2, "0"));
  const tail = bytes.length > MOST_BYTES ? `…' (${bytes.length} bytes)` : "'";
  const text = `x'${head.join("")}${tail}`;
  const isGrid = bytes.length > 0 && faultOf(bytes) === null;
  return { type: "blob", text, grid: isGrid ? textOf(bytes) : undefined };
}

/**
 * @param {string} whole
 * @returns {Value}
 */
function textValue(whole) {
  const cut = `${whole.slice(0, MOST_CHARACTERS)}… (${whole.length} characters)`;
  const text = whole.length > MOST_CHARACTERS ? cut : whole;
  if (/^\s*(<\?xml[^>]*>\s*)?<svg[\s>]/.test(whole)) return { type: "text", text, svg: whole };
  const isGrid = /^\s*\[\s*\[/.test(whole) && faultOf(whole) === null;
  return { type: "text", text, grid: isGrid ? whole : undefined };
}

/**
 * @param {PreparedStatement} statement
 * @param {number} column
 * @returns {Value}
 */
function valueAt(statement, column) {
  const { capi } = sqlite3;
  const type = capi.sqlite3_column_type(statement, column);
  if (type === capi.SQLITE_NULL) return { type: "null", text: "NULL" };
  if (type === capi.SQLITE_BLOB) return blobValue(statement.getBlob(column) ?? new Uint8Array());
  const text = statement.getString(column) ?? "";
  return type === capi.SQLITE_TEXT ? textValue(text) : { type: "number", text };
}

/**
 * @param {PreparedStatement} statement
 * @returns {Table}
 */
function tableOf(statement) {
  const columns = statement.columnCount ? statement.getColumnNames() : [];
  const most = Math.min(MOST_ROWS, MOST_VALUES / columns.length);
  const rows = [];
  while (statement.step()) {
    if (rows.length >= most) return { columns, rows, hasMore: true };
    rows.push(columns.map((_, column) => valueAt(statement, column)));
  }
  return { columns, rows, hasMore: false };
}

/**
 * A dump has thousands of these, each too quick to be stopped and so not worth a snapshot.
 * @param {string} code
 */
function insertsLiterals(code) {
  return /^insert\b/i.test(code) && !/\bselect\b|dungeon_/i.test(code);
}

/**
 * Reports each result as it comes, and a snapshot between a change and the next statement.
 * Returns the number of statements.
 * @param {string} script
 * @param {Level} level bound to :grid and :rules
 */
export function runScript(script, { grid, rules }) {
  let count = 0;
  let unsaved = false;
  const save = () => {
    if (!unsaved || !sqlite3.capi.sqlite3_get_autocommit(db)) return;
    report({ snapshot: takeSnapshot() });
    unsaved = false;
  };
  try {
    for (const sql of statementsOf(script)) {
      const code = sql.replace(COMMENTS, "").trim();
      if (code === "" || code === ";") continue;
      count++;
      if (!insertsLiterals(code)) save();
      withStatement(sql, { grid, rules: rules.trim() ? rules : null }, (statement) => {
        unsaved ||= !statement.columnCount || !sqlite3.capi.sqlite3_stmt_readonly(statement);
        const table = tableOf(statement);
        if (table.columns.length) report({ table });
      });
    }
    return count;
  } catch (error) {
    throw new Error(`Statement ${count}: ${messageOf(error)}`, { cause: error });
  } finally {
    save();
  }
}
