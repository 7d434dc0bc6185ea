// What survives a reload, and a closed tab.

import assert from "node:assert/strict";
import { CLASSIC, filesFrom, linkTo, scenario } from "./support.js";
import { centreOf } from "./user.js";

/** Whether the page would ask before it is left. */
function asksToStay(page) {
  return page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
}

scenario("a reload keeps the last edits and the undo history", async (user, page) => {
  await user.press("0 floor");
  await user.cell(1, 2).scrollIntoViewIfNeeded();
  const places = [[0, 0], [0, 1], [0, 2], [1, 0], [1, 1], [1, 2]];
  const centres = await Promise.all(places.map((place) => centreOf(user.cell(...place))));
  for (const { x, y } of centres) await page.mouse.click(x, y);
  await page.reload();
  assert.equal(await user.value("#grid"), "[[0,0,0],\n [0,0,0],\n [10,30,-5]]");
  await user.press(...Array(6).fill("Undo"));
  await page.reload();
  assert.equal(await user.value("#grid"), CLASSIC);
  await user.press("Redo");
  await user.sees("exact", "5");
});

scenario("a reload keeps a large level, the SQL and the tables", async (user, page) => {
  await user.query(`CREATE TABLE levels AS SELECT 'pit' AS name, '[[-4]]' AS grid;
                    CREATE TEMP TABLE brief AS SELECT 2;
                    CREATE VIRTUAL TABLE temp.notes USING fts5(a); INSERT INTO notes VALUES ('x')`);
  await user.open({ "large.json": JSON.stringify(Array(450).fill(Array(450).fill(-1))) });
  await user.sees("exact", "900");
  await user.fill("#sql", "SELECT 'not run yet'");
  await page.reload();
  await user.sees("exact", "900");
  assert.equal(await user.value("#sql"), "SELECT 'not run yet'");
  assert.deepEqual(await user.query("SELECT name, brief.* FROM levels, brief"), ["pit", "2"]);
  assert.deepEqual(await user.query("SELECT * FROM temp.notes('x')"), ["x"]);
  await user.press("pit (levels.grid)");
  await user.sees("exact", "5");
});

scenario("tabs keep apart, and a new one takes up a closed one", async (user, page, newTab) => {
  await user.fill("#grid", "[[-1]]");
  const other = await newTab();
  await other.sees("exact", "7");
  await other.fill("#grid", "[[-2]]");
  await page.reload();
  await user.sees("exact", "2");
  await other.page.goto("about:blank");
  const next = await newTab(linkTo("[[-3]]"));
  await next.sees("exact", "4");
  await next.press("Undo");
  await next.sees("exact", "3");
});

scenario("an idle tab hides no work, and Back shows its own level", async (user, page, tab) => {
  await user.fill("#grid", "[[-1]]");
  await page.waitForFunction(() => location.hash);
  const idle = await tab();
  await idle.sees("exact", "7");
  await page.goto("about:blank");
  await idle.page.goto("about:blank");
  const next = await tab();
  await next.sees("exact", "2");
  await next.fill("#grid", "[[-50]]");
  await next.sees("exact", "51");
  await next.page.goto("about:blank");
  await page.goBack();
  await user.sees("exact", "2");
});

scenario("a session in the first stored format opens whole", async (user, page, newTab) => {
  await user.sees("exact", "7");
  const [database] = filesFrom("CREATE TABLE kept AS SELECT 5", "db");
  await page.evaluate((bytes) => new Promise((done) => {
    const version = (number, grid) => ({ number, level: { grid, rules: "" }, origin: { id: "a" } });
    const records = {
      "version 9": version(9, "[[-1]]"), "version 10": version(10, "[[-2]]"), "position": 1,
      "view": "tune", "isForward": false, "target": "4", "sql": "SELECT * FROM kept", "tab": "b",
      "reading": { offers: [], certain: false, notes: [], faults: [] }, "lists": [],
      "snapshot": new Map([["main", Uint8Array.from(bytes)]]),
    };
    indexedDB.open("sqlite-dungeon playground").onsuccess = ({ target: { result } }) => {
      const transaction = result.transaction(["state", "sessions"], "readwrite");
      transaction.objectStore("sessions").put({ name: "old", time: 1 });
      for (const [name, value] of Object.entries(records)) {
        transaction.objectStore("state").put({ session: "old", name, value });
      }
      transaction.oncomplete = () => done();
    };
  }), [...database]);
  const next = await newTab();
  await next.sees("exact", "3");
  await next.press("Undo", "Set row 0, col 0 from -1 to -3", "Run");
  assert.deepEqual(await next.texts("#results td"), ["5"]);
});

scenario("an open transaction is asked about, and all can be forgotten", async (user, page) => {
  await user.fill("#grid", "[[-1]]");
  await user.query("CREATE TABLE a(x); BEGIN; INSERT INTO a VALUES (1)");
  assert.ok(await asksToStay(page));
  await user.query("COMMIT");
  await page.waitForFunction(() => dispatchEvent(new Event("beforeunload", { cancelable: true })));
  await Promise.all([page.waitForEvent("load"), user.press("Forget them")]);
  await user.sees("exact", "7");
  assert.deepEqual(await user.query("SELECT count(*) FROM sqlite_schema"), ["0"]);
});

scenario("a tab whose storage another has cleared says so", async (user, page, newTab) => {
  await user.fill("#grid", "[[-1]]");
  const other = await newTab();
  await Promise.all([other.page.waitForEvent("load"), other.press("Forget them")]);
  assert.ok(await asksToStay(page));
});

scenario("a browser without storage asks before work is left", async (user, page) => {
  await user.sees("exact", "7");
  assert.ok(!await asksToStay(page));
  await user.paint("0 floor", [0, 0]);
  await user.sees("exact", "5");
  assert.ok(await asksToStay(page));
}, { before: () => Object.defineProperty(window, "indexedDB", { value: undefined }) });

scenario("a browser whose storage fills up says so", async (user, page) => {
  await user.sees("exact", "7");
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = function put() {
      this.transaction.abort();
    };
  });
  await user.paint("0 floor", [0, 0]);
  assert.match(await user.text("#notice"), /cannot keep your work/);
  assert.ok(await asksToStay(page));
  await page.waitForFunction(() => location.hash);
  await page.reload();
  await user.sees("exact", "5");
});
