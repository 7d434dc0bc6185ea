// What only the WebAssembly build has: its loader, its memory and its stack.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { load } from "../../bindings/wasm/index.js";
import { ask, bare, start } from "./support.js";

const CLASSIC = "SELECT dungeon_min_hp('[[-2,-3,3],[-5,-10,1],[10,30,-5]]')";
// It is long enough for the progress handler to run.
const LONG = "SELECT dungeon_rows(dungeon_random(1, 1100000, 0, 0, 0))";

const sqlite3 = await start();
const open = (module = sqlite3) => new module.oo1.DB();

test("the classic grid needs 7, on the vector kernel", () => {
  assert.deepEqual(open().selectArray(`${CLASSIC}, dungeon_kernel()`), [7, "simd128"]);
});

test("loading again, or twice at once, links nothing more", async () => {
  const [once, often] = [await bare(), await bare()];
  await Promise.all([load(once), load(often), load(often)]);
  often.capi.sqlite3_reset_auto_extension();
  await load(often);
  assert.equal(often.wasm.functionTable().length, once.wasm.functionTable().length);
  assert.equal(open(often).selectValue(CLASSIC), 7);
});

test("what is not SQLite's module is refused", async () => {
  for (const other of [undefined, bare, bare(), open()])
    await assert.rejects(load(other), /^Error: sqlite-dungeon: load\(\) takes SQLite's module/);
});

test("a build that does not fit is refused, with one that does", async () => {
  const { peerDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
  const newest = peerDependencies["@sqlite.org/sqlite-wasm"].split(" ").at(-1);
  const { exports } = sqlite3.wasm;
  const misfits = {
    "it lacks sqlite3_value_dup": undefined,
    ".*does not match the expected type": exports.sqlite3_result_text,
  };
  for (const [why, routine] of Object.entries(misfits)) {
    const wasm = { ...sqlite3.wasm, exports: { ...exports, sqlite3_value_dup: routine } };
    const message = new RegExp(`does not fit \\(${why}\\). Install .*sqlite-wasm@${newest}$`);
    await assert.rejects(load({ ...sqlite3, wasm }), message);
  }
});

test("the tables serve a schema that is not trusted", () => {
  const db = open();
  db.exec("PRAGMA trusted_schema = OFF; CREATE VIEW v AS SELECT best FROM dungeon_solve('[[-4]]')");
  assert.equal(db.selectValue("SELECT * FROM v"), 5);
});

test("a table hands back an argument of each type", () => {
  for (const value of ["9007199254740993", "2.5", "'é'", "''", "x'00FF'", "x''"])
    assert.equal(open().selectValue(`SELECT quote(arg_grid) FROM dungeon_solve(${value})`),
      value.replace("x", "X"));
});

test("a REAL in a message is spelt as SQLite spells it", () => {
  const db = open();
  for (const real of [0.5, -12.25, 0.0001, 1.5e-5, 1e-300, 0.1 + 0.7, 2 ** 53, 1e16, -1 / 0]) {
    const spelt = db.selectValue("SELECT printf('%.16g', ?)", real);
    const literal = real.toExponential().replace("Infinity", "9e999");
    const answer = ask(sqlite3, db, `SELECT dungeon_random(${literal}, 1, 0, 0, 0)`);
    assert.equal(answer.split(" ")[2], spelt);
  }
});

test("under each limit on memory, a query answers or says that memory is out", async () => {
  const workout = execFileSync("tclsh", ["tests/support/workout.tcl", "printf", "%s\\0"], {
    encoding: "latin1",
  });
  const tight = await start();
  const { capi, wasm } = tight;
  const db = open(tight);
  const counters = wasm.alloc(8);
  const used = () => (capi.sqlite3_status(0, counters, counters + 4, 0), wasm.peek32(counters));
  let refusals = 0;
  for (const sql of workout.split("\0").slice(0, -1)) {
    const expected = ask(tight, db, sql);
    const before = used();
    for (let room = 256; ; room += room >> 2) {
      const found = ask(tight, db, sql, () => hoard(tight, room));
      if (found === expected) break;
      assert.match(found, /^error\|.*out of memory$/, sql);
      refusals++;
    }
    assert.ok(used() <= before, `${sql} leaks`);
  }
  assert.ok(refusals > 100);
});

/** Takes all the memory that there is, but `room`. Returns what gives it back. */
function hoard({ wasm: { exports } }, room) {
  const spare = exports.sqlite3_malloc(room);
  const blocks = [];
  for (let size = 2 ** 30; size >= 8; size /= 2)
    for (let block; (block = exports.sqlite3_malloc(size)); ) blocks.push(block);
  exports.sqlite3_free(spare);
  return () => blocks.forEach((block) => exports.sqlite3_free(block));
}

test("loading with no memory fails, and can be tried again", async () => {
  const tight = await bare();
  for (const room of [8, 100_000]) {
    const release = hoard(tight, room);
    await assert.rejects(load(tight), /sqlite-dungeon: out of memory/);
    release();
  }
  await load(tight);
  assert.equal(open(tight).selectValue(CLASSIC), 7);
});

test("a progress handler can stop long work", () => {
  const db = open();
  sqlite3.capi.sqlite3_progress_handler(db, 1000, () => 1, 0);
  assert.equal(ask(sqlite3, db, LONG), "error|interrupted");
});

test("calls that nest without end run out of memory, not over the stack", () => {
  const answers = [];
  const nest = () => {
    const db = open();
    sqlite3.capi.sqlite3_progress_handler(db, 1000, () => (nest(), 1), 0);
    answers.push(ask(sqlite3, db, LONG));
    db.close();
  };
  nest();
  assert.equal(answers[0], "error|out of memory");
  assert.deepEqual(new Set(answers.slice(1)), new Set(["error|interrupted"]));
  assert.equal(open().selectValue(LONG), 1);
});
