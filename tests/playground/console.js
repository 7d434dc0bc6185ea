// The SQL console, and stopping long work.

import assert from "node:assert/strict";
import { FOREVER, linkTo, scenario } from "./support.js";

scenario("the console shows tables, pictures and errors", async (user, page) => {
  const sql = "SELECT 9007199254740993, NULL, x'ff', ';', dungeon_min_hp(:grid)";
  assert.deepEqual(await user.query(sql), ["9007199254740993", "NULL", "x'ff'", ";", "7"]);
  await user.query("SELECT dungeon_svg('[[-2]]'), dungeon_json('[[-3]]'); -- two\nSELECT nope;");
  assert.match(await page.getAttribute("#results img", "alt"), /Needs 3 health/);
  assert.equal(await user.text("#sql-error"), "Statement 2: no such column: nope");
  await user.press("Open");
  await user.sees("exact", "4");
  await user.press("Run in console");
  assert.deepEqual((await user.texts("#results td")).slice(0, 2), ["exact", "4"]);
  assert.match(await page.inputValue("#sql"), /SELECT nope;/);
});

scenario("stopping a query keeps the level and the tables", async (user, page) => {
  await user.fill("#sql", `CREATE TABLE kept AS SELECT 1 AS n; CREATE TEMP TABLE brief(n);
    INSERT INTO brief VALUES (2); SELECT 'ready'; INSERT INTO kept ${FOREVER};`);
  await page.click("#run");
  await page.getByRole("cell", { name: "ready" }).waitFor();
  await page.click("#stop-sql");
  assert.match(await user.text("#sql-status"), /^Stopped/);
  await user.sees("exact", "7");
  assert.deepEqual(await user.query("SELECT * FROM kept, brief"), ["1", "2"]);
});

/** A field of harm and healing in turn, on which free movement is hard. */
const HARD = JSON.stringify(Array.from({ length: 40 }, (_, row) => Array.from({ length: 40 },
  (_, col) => ((row + col) % 2 ? -9 - ((row * 7 + col * 13) % 11) : (row * 5 + col * 3) % 14))));

scenario("a hard level can be stopped, and is not called exact", async (user, page) => {
  await user.cell(0, 0).waitFor();
  await page.click("#stop-solving");
  assert.equal(await user.text("#headline"), "Stopped");
  await user.sees("");
  assert.equal(await page.inputValue("#grid"), HARD);
  await user.fill("#rules", '{moves: "any", hp: 900, effort: 1}');
  assert.equal(await user.text("#status"), "winnable");
  assert.match(await user.text("#headline"), /perhaps more/);
  await user.query("SELECT dungeon_random(40, 40, -30, 8, 1)");
  await user.press("Open");
  await user.fill("#rules", '{moves: "any", hp: 45, effort: 1}');
  await user.sees("unknown");
}, { url: linkTo(HARD, '{moves: "any", hp: 900, effort: 10000}') });
