// dungeon_min_hp in WebAssembly, against JSON.parse and the textbook loop as an SQL function.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { load } from "../../bindings/wasm/index.js";
import { bare } from "../wasm/support.js";

function textbook(_, text) {
  const grid = JSON.parse(text);
  const cols = grid[0].length;
  const need = new Float64Array(cols + 1).fill(Infinity);
  need[cols - 1] = 1;
  for (const row of grid.reverse())
    for (let c = cols - 1; c >= 0; c--)
      need[c] = Math.max(1, Math.min(need[c], need[c + 1]) - row[c]);
  return need[0];
}

/** The fewest milliseconds in fifteen runs, and the answer. */
function bestOf(db, sql) {
  const runs = Array.from({ length: 15 }, () => {
    const start = performance.now();
    const answer = db.selectValue(sql);
    return [performance.now() - start, answer];
  });
  return runs.sort(([a], [b]) => a - b)[0];
}

const sqlite3 = await bare();
const start = performance.now();
await load(sqlite3);
const loading = performance.now() - start;
const db = new sqlite3.oo1.DB();
db.createFunction("textbook", textbook);

console.log("\n| in WebAssembly | ns a cell | JavaScript, ns | times as fast |\n|---|---|---|---|");
for (const [count, side] of [[10000, 3], [1000, 20], [20, 200]]) {
  db.exec(`DROP TABLE IF EXISTS t; CREATE TABLE t AS
    WITH n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n LIMIT ${count})
    SELECT dungeon_random(${side}, ${side}, -30, 15, i) AS grid FROM n`);
  const [ours, found] = bestOf(db, "SELECT sum(dungeon_min_hp(grid)) FROM t");
  const [theirs, wanted] = bestOf(db, "SELECT sum(textbook(grid)) FROM t");
  if (found !== wanted) throw new Error(`the answers differ: ${found} and ${wanted}`);
  const times = [ours, theirs].map((ms) => ((1e6 * ms) / (count * side * side)).toFixed(1));
  const work = `${count.toLocaleString("en")} of ${side}x${side}`;
  console.log(`| ${work} | ${times.join(" | ")} | **${(theirs / ours).toFixed(1)}** |`);
}

const binary = readFileSync("build/wasm/dungeon.mjs");
const [plain, zipped] = [binary, gzipSync(binary)].map(({ length }) => Math.round(length / 1000));
console.log(`\nIt is ${plain} kB, ${zipped} kB with gzip, and loads in ${loading.toFixed(0)} ms.`);
