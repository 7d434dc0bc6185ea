// node tests/wasm/replay.js TRANSCRIPT
// Repeats every query of the Tcl tests in WebAssembly, as drivers/replay.c does on other hosts.

import { readFileSync } from "node:fs";
import { ask, start } from "./support.js";

/** SQLite words its own errors anew now and then. */
function isSame(found, expected) {
  return /^error\|(?!dungeon)/.test(expected) ? found.startsWith("error|") : found === expected;
}

const sqlite3 = await start();
const texts = readFileSync(process.argv[2], "latin1").split("\0");
let [agreeing, differing] = [0, 0];
for (let i = 0; i + 1 < texts.length; i += 2) {
  const [sql, expected] = texts.slice(i, i + 2);
  const db = new sqlite3.oo1.DB();
  const found = ask(sqlite3, db, sql);
  db.close();
  if (isSame(found, expected)) agreeing++;
  else if (differing++ < 10) {
    const shown = [sql, found, expected].map((text) => text.slice(0, 400));
    console.log("%s\ngives    %s\nexpected %s", ...shown);
  }
}
const host = ask(sqlite3, new sqlite3.oo1.DB(), "SELECT sqlite_version(), dungeon_kernel()");
console.log(`${host}: ${agreeing} queries agree, ${differing} differ`);
process.exitCode = differing > 0 || agreeing === 0 ? 1 : 0;
