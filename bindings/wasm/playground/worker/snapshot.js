// Copies the console's databases out of a worker and into the next, since stopping ends a worker.

import { db, quoteName, rows, sqlite3 } from "./sqlite.js";

/** @import { Snapshot } from "../types.js" */

export function schemaNames() {
  return rows("SELECT name FROM pragma_database_list").map((row) => String(row.name));
}

/** @returns {Snapshot} */
export function takeSnapshot() {
  return new Map(schemaNames().map((name) => [name, sqlite3.capi.sqlite3_js_db_export(db, name)]));
}

/**
 * Makes the bytes the database of that name, which is attached unless it is `main`.
 * @param {string} schema
 * @param {Uint8Array} bytes
 */
export function mount(schema, bytes) {
  const { capi, wasm } = sqlite3;
  if (schema !== "main") db.exec(`ATTACH ':memory:' AS ${quoteName(schema)}`);
  if (!bytes.length) return;
  const flags = capi.SQLITE_DESERIALIZE_FREEONCLOSE | capi.SQLITE_DESERIALIZE_RESIZEABLE;
  const copy = wasm.allocFromTypedArray(bytes);
  db.checkRc(capi.sqlite3_deserialize(db, schema, copy, bytes.length, bytes.length, flags));
}

/**
 * SQLite cannot deserialize `temp`, so its contents are made again.
 * @param {Uint8Array} bytes
 */
function restoreTemporary(bytes) {
  mount("saved temp", bytes);
  const objects = rows(`SELECT type, name, sql FROM "saved temp".sqlite_schema
                        WHERE name NOT GLOB 'sqlite_*' ORDER BY type <> 'table', rowid`);
  for (const { type, name, sql } of objects) {
    const table = quoteName(String(name));
    const isVirtual = /^CREATE VIRTUAL/.test(String(sql));
    // A virtual table makes the tables that hold its rows.
    const exists = rows("SELECT 1 FROM temp.sqlite_schema WHERE name = :name", { name }).length;
    db.exec(exists ? `DELETE FROM temp.${table}` : String(sql)
      .replace(/^CREATE (?=TABLE|VIEW|TRIGGER)/, "CREATE TEMP ")
      .replace(/^CREATE VIRTUAL TABLE /, "$&temp."));
    if (type !== "table" || isVirtual) continue;
    const stored = rows("SELECT name FROM pragma_table_info(:name, 'temp')", { name });
    const columns = stored.map((column) => quoteName(String(column.name))).join();
    db.exec(`INSERT INTO temp.${table}(${columns}) SELECT ${columns} FROM "saved temp".${table}`);
  }
  db.exec('DETACH "saved temp"');
}

/** @param {Snapshot} snapshot */
export function restoreSnapshot(snapshot) {
  for (const [schema, bytes] of snapshot) if (schema !== "temp") mount(schema, bytes);
  const temporary = snapshot.get("temp");
  if (temporary?.length) restoreTemporary(temporary);
}
