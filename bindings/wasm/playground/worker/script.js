// Runs the console's SQL, a statement at a time.

import { MOST_ROWS } from "../limits.js";
import { takeSnapshot } from "./snapshot.js";
import {
  SQL_COMMENTS, db, messageOf, parametersOf, report, sqlite3, withStatement,
} from "./sqlite.js";
import { gridIn, rulesIn } from "./stored.js";

/** @import { PreparedStatement } from "@sqlite.org/sqlite-wasm" */
/** @import { Level, Value } from "../types.js" */

const MOST_VALUES = 10_000;
const TOKENS = new RegExp(`'[^']*'|"[^"]*"|\`[^\`]*\`|\\[[^\\]]*\\]|${SQL_COMMENTS.source}|;`, "g");

/** @param {string} script */
function* statementsOf(script) {
  let start = 0;
  for (const { 0: token, index } of script.matchAll(TOKENS)) {
    // Only SQLite knows whether a semicolon is inside a trigger.
    if (token !== ";" || !sqlite3.capi.sqlite3_complete(script.slice(start, index + 1))) continue;
    yield script.slice(start, index + 1);
    start = index + 1;
  }
  yield script.slice(start);
}

/**
 * @param {PreparedStatement} statement
 * @param {number} column
 * @returns {Value}
 */
function valueAt(statement, column) {
  const { capi } = sqlite3;
  const type = capi.sqlite3_column_type(statement, column);
  if (type === capi.SQLITE_NULL) return { type: "null", data: "" };
  if (type === capi.SQLITE_BLOB) {
    return { type: "blob", data: statement.getBlob(column) ?? new Uint8Array() };
  }
  const data = statement.getString(column) ?? "";
  return { type: type === capi.SQLITE_TEXT ? "text" : "number", data };
}

/**
 * Marks the values that can be opened.
 * @param {string[]} columns
 * @param {Value[]} row
 * @returns {Value[]}
 */
function withLevels(columns, row) {
  const grids = row.map(({ type, data }, i) =>
    (type === "number" ? undefined : gridIn(columns[i], data)));
  if (!grids.some(Boolean)) return row;
  const rules = rulesIn(row.map(({ data }, i) => [columns[i], data]));
  return row.map((value, i) => ({ ...value, grid: grids[i], rules }));
}

/**
 * A query stops when it has more rows than are shown. A statement that writes cannot be run again
 * for the rest, so it runs to its end.
 * @param {PreparedStatement} statement
 * @param {string} sql
 */
function reportTable(statement, sql) {
  const columns = statement.columnCount ? statement.getColumnNames() : [];
  const most = Math.min(MOST_ROWS, MOST_VALUES / columns.length);
  const rows = [];
  let rest = null;
  while (!rest && statement.step()) {
    if (rows.length >= most && sqlite3.capi.sqlite3_stmt_readonly(statement)) rest = sql;
    else rows.push(withLevels(columns, columns.map((_, column) => valueAt(statement, column))));
  }
  if (columns.length) report({ table: { columns, rows, rest } });
}

/**
 * SQLite would take any other parameter as NULL, and so answer for a level without its rules.
 * @param {PreparedStatement} statement
 */
function checkParameters(statement) {
  for (let i = 1; i <= statement.parameterCount; i++) {
    const name = sqlite3.capi.sqlite3_bind_parameter_name(statement, i) ?? "?";
    if (name === ":grid" || name === ":rules") continue;
    throw new Error(`there is no parameter ${name}, only :grid and :rules`);
  }
}

/**
 * @param {string} sql a query
 * @param {Level} level
 */
export function allRows(sql, level) {
  return withStatement(sql, parametersOf(level), (statement) => {
    const columns = statement.getColumnNames();
    const rows = [];
    while (statement.step()) rows.push(columns.map((_, column) => valueAt(statement, column)));
    return rows;
  });
}

/**
 * A dump has thousands of these, each too quick to be stopped and so not worth a snapshot.
 * @param {string} code
 */
function insertsLiterals(code) {
  return /^insert\b/i.test(code) && !/\bselect\b|dungeon_/i.test(code);
}

function isInTransaction() {
  return !sqlite3.capi.sqlite3_get_autocommit(db);
}

/** Whether the databases have changed since the last snapshot, which a transaction puts off. */
let isUnsaved = false;

function save() {
  if (!isUnsaved || isInTransaction()) return;
  report({ snapshot: takeSnapshot() });
  isUnsaved = false;
}

/**
 * Reports each result as it comes, and a snapshot between a change and the next statement. If the
 * script fails in a transaction of its own, that is rolled back: left open, it would swallow all
 * later work.
 * @param {string} script
 * @param {Level} level bound to :grid and :rules
 */
export function runScript(script, level) {
  let count = 0;
  let fault = "";
  let isInherited = isInTransaction();
  try {
    for (const sql of statementsOf(script)) {
      const code = sql.replace(SQL_COMMENTS, "").trim();
      if (code === "" || code === ";") continue;
      count++;
      if (!insertsLiterals(code)) {
        save();
        report({ statement: count });
      }
      withStatement(sql, parametersOf(level), (statement) => {
        checkParameters(statement);
        isUnsaved ||= !statement.columnCount || !sqlite3.capi.sqlite3_stmt_readonly(statement);
        reportTable(statement, sql);
      });
      isInherited &&= isInTransaction();
    }
  } catch (error) {
    fault = `Statement ${count}: ${messageOf(error)}`;
    if (isInTransaction() && !isInherited) {
      db.exec("ROLLBACK");
      fault += "\nIts transaction was rolled back.";
    }
  }
  save();
  return { count, fault, isInTransaction: isInTransaction() };
}
