import { load } from "../../bindings/wasm/index.js";

/** SQLite with the extension. SQLITE_WASM names another release than the installed one. */
export async function start() {
  const { default: init } = await import(process.env.SQLITE_WASM ?? "@sqlite.org/sqlite-wasm");
  const sqlite3 = await init();
  await load(sqlite3);
  return sqlite3;
}

/** The values of all rows joined by |, or "error|" and the message. A character is a byte. */
export function ask({ wasm }, db, sql) {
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
  const code = wasm.exports.sqlite3_exec(db.pointer, text, onRow, 0, 0);
  wasm.dealloc(text);
  wasm.uninstallFunction(onRow);
  return code ? `error|${textAt(wasm.exports.sqlite3_errmsg(db.pointer))}` : values.join("|");
}
