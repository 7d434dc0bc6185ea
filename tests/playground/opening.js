// Pasted text, files and databases.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sample, scenario } from "./support.js";

/** A database in WAL mode, copied while its second level is only in the log. */
function walDatabase() {
  const cwd = mkdtempSync(join(tmpdir(), "playground-"));
  execFileSync(process.env.SQLITE3 ?? "sqlite3", ["live.db"], { cwd, input: `
    PRAGMA journal_mode = WAL;
    CREATE TABLE levels(name, grid, rules);
    INSERT INTO levels VALUES ('pit', '[[-4]]', '{alive_at: 0}');
    PRAGMA wal_checkpoint;
    INSERT INTO levels VALUES ('late', '[[-8]]', NULL);
    SELECT writefile('db', readfile('live.db')), writefile('log', readfile('live.db-wal'));` });
  const [file, log] = ["db", "log"].map((name) => readFileSync(join(cwd, name)));
  rmSync(cwd, { recursive: true });
  return { file, log };
}

scenario("grids open in every spelling", async (user) => {
  await user.transfer("paste", "let g = vec![vec![-1i32, -4]];");
  await user.sees("exact", "6");
  await user.transfer("drop", "ncols 2\nnrows 1\ncellsize 30\n-1 -2");
  await user.sees("exact", "4");
  const files = [
    ["cellar.csv", sample("cellar.csv"), "7"],
    ["tabs.tsv", "-1\t-7\n-9\t0", "9"],
    ["utf16.json", Buffer.from("\uFEFF[[-10]]", "utf16le"), "11"],
    ["utf32.json", Buffer.from(Uint32Array.from([0xFEFF, ...Buffer.from("[[-1]]")]).buffer), "2"],
    ["jsonb", Buffer.from("4b3b232d32", "hex"), "3"],
    ["packed", Buffer.from("9D44474E010100000100000002000000FFFD", "hex"), "5"],
  ];
  for (const [name, content, best] of files) {
    await user.open({ [name]: content });
    await user.sees("exact", best);
  }
  await user.open({ "rules.json": "{alive_at: 5}", "grid.json": "[[0]]" });
  await user.sees("exact", "5");
  await user.open({ "cave.png": sample("cave.png") });
  assert.match(await user.text("#open-error"), /cave.png was not opened/);
  await user.open({ "latin.csv": Buffer.from("Höhle\n-1,-2", "latin1") });
  assert.match(await user.text("#open-error"), /latin.csv was not opened.*UTF-8/);
  await user.sees("exact", "5");
  await user.transfer("paste", "-0.5,-1.2");
  await user.sees("invalid");
  await user.fill("#csv-legend", "{default: {times: 10}}");
  await user.sees("exact", "18");
});

scenario("a choice is offered, and nothing is guessed unasked", async (user) => {
  await user.transfer("paste", "2\n1 3\n0 -4 0\n2 2\n-1 5\n-6 -2");
  await user.sees("exact", "5");
  await user.press("Judge's case 2");
  await user.sees("exact", "2");
  await user.transfer("paste", "2 2\n-1 -2\n-3 -4");
  await user.sees("invalid");
  assert.match(await user.text("#notes"), /may be cells or the size of what follows/);
  await user.fill("#csv-skip", "0");
  await user.press("Table of numbers (CSV)");
  await user.sees("exact", "3");
  await user.transfer("paste", "  @#X\n  .#.");
  await user.sees("invalid");
  await user.press("Map, with starter tiles");
  await user.sees("unwinnable");
  assert.match(await user.text("#reason"), /^With guessed tiles/);
  assert.equal(await user.text("#size"), "2 × 3");
  await user.transfer("paste", "[[[0,-1]],[[-2,null]]]");
  await user.sees("invalid");
});

scenario("towers and editors' files open with their rules", async (user) => {
  await user.open({ "tower.txt": sample("tower.txt"), "tower.json": sample("tower.json") });
  await user.sees("exact", "112");
  await user.open({ "tiles.json5": sample("tiles.json5"), "cave.tmx": sample("cave.tmx") });
  await user.sees("exact", "9");
  assert.equal((await user.texts("#board .lock b")).join(), "Door,Door");
  await user.open({ "yard.ldtk": sample("yard.ldtk") });
  await user.press("Shed, with starter tiles");
  await user.sees("exact", "1");
  await user.fill("#rules", '{level: "Shed", tiles: {"": 0, thorns: -6}}');
  await user.sees("exact", "13");
  assert.equal(await user.text("#size"), "1 × 3");
  await user.open({ "manor.json5": sample("manor.json5"), "manor.ldtk": sample("manor.ldtk") });
  await user.sees("exact", "13");
  assert.equal(await user.text("#size"), "12 × 17");
  await user.open({ "zstd.tmx": String(sample("cave.tmx")).replace("zlib", "zstd") });
  assert.match(await user.text("#notes"), /zstd/);
  const layers = [{ type: "tilelayer", name: "Mud", width: 2, height: 1, data: [1, 1] }];
  const map = JSON.stringify({ width: 2, height: 1, layers });
  await user.open({ "bog.tmj": map, "rules.json": "{tiles: {Mud: -2}}" });
  await user.sees("exact", "5");
});

scenario("a database offers its levels, and its tables to the console", async (user) => {
  const { file, log } = walDatabase();
  await user.open({ "game.db": file });
  await user.press("pit (levels.grid)");
  await user.sees("exact", "4");
  await user.open({ "game.db": file, "game.db-wal": log });
  await user.press("late (levels.grid)");
  await user.sees("exact", "9");
  const counts = "SELECT count(*) FROM levels UNION ALL SELECT count(*) FROM game.levels";
  assert.deepEqual(await user.query(counts), ["1", "2"]);
  await user.open({ "cut.db": file.subarray(0, 50) });
  assert.match(await user.text("#open-error"), /cut.db was not opened/);
});

scenario("a large level is seen through a window", async (user, page) => {
  await user.open({ "large.json": JSON.stringify(Array(300).fill(Array(300).fill(-1))) });
  await user.sees("exact", "600");
  assert.ok(await page.locator("#board .swatch").count() < 1000);
  await user.cell(0, 0).click();
  await user.sees("exact", "609");
});
