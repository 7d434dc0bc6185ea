// The SQL console, and databases.

import assert from "node:assert/strict";
import { FOREVER, filesFrom, scenario } from "./support.js";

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

scenario("the console runs only what is meant", async (user) => {
  await user.query("SELECT dungeon_min_hp(:grid, :rule)");
  assert.match(await user.text("#sql-error"), /there is no parameter :rule/);
  assert.deepEqual(await user.query(`CREATE TABLE [a;'](x); -- it's
    CREATE TRIGGER t AFTER INSERT ON "a;'" BEGIN UPDATE \`a;'\` SET x = x || ';'; END;
    INSERT INTO [a;'] VALUES ('it''s;'); SELECT * FROM [a;']`), ["it's;;"]);
  await user.fill("#grid", "@.X");
  await user.sees("question");
  assert.ok(await user.button("Run in console").isDisabled());
});

scenario("stopping a query keeps the level and the tables", async (user, page) => {
  await user.fill("#sql", `CREATE TABLE kept AS SELECT 1 AS n; CREATE TEMP TABLE brief(n);
    INSERT INTO brief VALUES (2); SELECT 'ready'; INSERT INTO kept ${FOREVER};`);
  await page.click("#run");
  await page.getByRole("cell", { name: "ready" }).waitFor();
  await page.getByText(/^Running statement 5/).waitFor();
  await page.click("#stop-sql");
  assert.match(await user.text("#sql-status"), /^Stopped/);
  await user.sees("exact", "7");
  assert.deepEqual(await user.query("SELECT * FROM kept, brief"), ["1", "2"]);
});

scenario("a failed transaction does not swallow later tables", async (user, page) => {
  await user.query("BEGIN; CREATE TABLE a(x); INSERT INTO a VALUES(1,2); COMMIT;");
  assert.match(await user.text("#sql-error"), /^Statement 3: .*\nIts transaction was rolled back/);
  await user.query("CREATE TABLE later AS SELECT 5");
  await user.query("BEGIN; CREATE TABLE pending AS SELECT '[[1]]'");
  await user.query("SELECT nope");
  assert.equal((await user.texts("#stored button")).length, 1);
  assert.ok(await page.isVisible("#transaction"));
  await user.fill("#sql", FOREVER);
  await page.click("#run");
  await page.click("#stop-sql");
  assert.deepEqual(await user.query("SELECT name FROM sqlite_schema"), ["later"]);
  assert.ok(await page.isHidden("#transaction"));
  assert.deepEqual(await user.texts("#stored button"), []);
});

scenario("a database, a result and a long value are saved whole", async (user) => {
  await user.query(`CREATE TABLE n AS WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL
    SELECT i + 1 FROM n LIMIT 600) SELECT i FROM n; SELECT i, NULL AS no, 'a"b' AS text FROM n`);
  const lines = String(await user.save("Save CSV")).split("\r\n");
  assert.deepEqual([lines[0], lines[600]], ['"i","no","text"', '600,,"a""b"']);
  const file = (await user.save("Save database")).toString("hex");
  const [sum] = filesFrom(`SELECT writefile('saved', x'${file}'); ATTACH 'saved' AS saved;
    SELECT writefile('sum', (SELECT sum(i) FROM saved.n));`, "sum");
  assert.equal(String(sum), "180300");
  await user.query("SELECT printf('%.5000c', 'x')");
  assert.equal((await user.save("Save")).length, 5000);
  await user.press("Show all 5000 characters");
  assert.equal(await user.text("#results .text"), "x".repeat(5000));
});

scenario("a level is kept beside a table of the user's", async (user) => {
  await user.query("CREATE TABLE levels(id, name, grid, rules)");
  await user.press("Keep this level", "Keep this level");
  assert.equal((await user.texts("#results td")).join(), "level 1,exact,7,level 2,exact,7");
});

const MAZE = "[[0,-50,0,0,0],[0,-50,0,-50,0],[0,0,0,-50,-1]]";

scenario("a result opens with its rules, wherever they are", async (user) => {
  await user.query(`CREATE TABLE levels(name, grid, rules);
    INSERT INTO levels VALUES ('maze', '${MAZE}', '{"moves":"any"}'),
      ('map', '@m' || char(10) || 'mm', '{tiles: {"@": 0, m: -4}}')`);
  for (const columns of ["*", "grid, rules AS r", "grid, dungeon_min_hp(grid, rules)"]) {
    await user.query(`SELECT ${columns} FROM levels WHERE name = 'maze'`);
    await user.press("Open");
    await user.sees("exact", "2");
    await user.query(`SELECT ${columns} FROM levels WHERE name = 'map'`);
    await user.press("Open");
    await user.sees("exact", "9");
  }
  await user.query(`INSERT INTO levels VALUES ('plain', '${MAZE}', NULL) RETURNING grid`);
  await user.press("Open");
  assert.match(await user.text("#notes"), /several sets of rules/);
  await user.sees("exact", "9");
});

scenario("a database offers its levels as they are now", async (user) => {
  const [file, log] = filesFrom(`PRAGMA journal_mode = WAL;
    CREATE TABLE levels(name, grid, rules);
    INSERT INTO levels VALUES ('pit', '[[-4]]', '{alive_at: 0}');
    PRAGMA wal_checkpoint;
    INSERT INTO levels VALUES ('late', '[[-8]]', NULL);
    SELECT writefile('file', readfile('db')), writefile('log', readfile('db-wal'));`,
  "file", "log");
  await user.open({ "game.db": file });
  await user.press("pit (levels.grid)");
  await user.sees("exact", "4");
  await user.query("UPDATE levels SET grid = '[[-6]]'");
  await user.press("pit (levels.grid)");
  await user.sees("exact", "6");
  await user.open({ "game.db": file, "game.db-wal": log });
  await user.press("late (game.levels.grid)");
  await user.sees("exact", "9");
  const counts = "SELECT count(*) FROM levels UNION ALL SELECT count(*) FROM game.levels";
  assert.deepEqual(await user.query(counts), ["1", "2"]);
});

scenario("a database that cannot be read gets the true cause", async (user) => {
  const table = "CREATE TABLE levels(grid); INSERT INTO levels VALUES ('[[-1]]');";
  const [wide] = filesFrom(`PRAGMA encoding = 'UTF-16le'; ${table}`, "db");
  await user.open({ "wide.db": wide });
  assert.match(await user.text("#open-error"), /^wide.db was not opened. Its text is in UTF-16/);
  const [whole] = filesFrom(`PRAGMA page_size = 4096; ${table}`, "db");
  const overwritten = Buffer.from(whole).fill(255, 4096);
  for (const broken of [overwritten, whole.subarray(0, 50), whole.subarray(0, 4096)]) {
    await user.open({ "broken.db": broken });
    assert.match(await user.text("#open-error"), /^broken.db was not opened. It is damaged/);
  }
});
