import { load } from "../../bindings/wasm/index.js";

/** SQLite alone. SQLITE_WASM names another release than the installed one. */
export async function bare() {
  const { default: init } = await import(process.env.SQLITE_WASM ?? "@sqlite.org/sqlite-wasm");
  return init();
}

export async function start() {
  const sqlite3 = await bare();
  await load(sqlite3);
  return sqlite3;
}

/**
 * The values of all rows joined by |, or "error|" and the message. A character is a byte.
 * `hinder` runs just before the query, and what it returns just after.
 */
export function ask({ wasm }, db, sql, hinder = () => () => {}) {
  const textAt = (at) => Buffer.from(wasm.memory.buffer, at, wasm.cstrlen(at)).toString("latin1");
  const values = [];
  const onRow = wasm.installFunction("i(pipp)", (_, count, row) => {
    for (let i = 0; i < count; i++) {
      const at = wasm.peekPtr(row + 4 * i);
      values.push(at ? textAt(at) : "NULL");
    }
    return 0;
  });
  const text = wasm.allocFromTypedArray(new Uint8Array(Buffer.from(`${sql}\0`, "latin1")));
  const relent = hinder();
  const code = wasm.exports.sqlite3_exec(db.pointer, text, onRow, 0, 0);
  relent();
  wasm.dealloc(text);
  wasm.uninstallFunction(onRow);
  return code ? `error|${textAt(wasm.exports.sqlite3_errmsg(db.pointer))}` : values.join("|");
}
