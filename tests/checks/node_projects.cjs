"use strict";
// The Node package's rank() and bundle() on project.json. route_managers.sh runs it.

const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const Database = require("better-sqlite3");
const { bundle, load, rank } = require("sqlite-dungeon");
const { files, rules, ranking, worlds } = require("./project.json");

for (const [name, content] of Object.entries(files)) {
  const file = path.join("game", name);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, typeof content === "string" ? content : JSON.stringify(content));
}
fs.writeFileSync("game/maps/latin.tmx", "<map \xe9", "latin1");

const db = new Database(":memory:");
load(db);
const rows = rank(db, "game", rules);
assert.deepEqual(
  rows.map((row) => [path.basename(row.name), row.level, row.best]),
  ranking.map((wanted) => wanted.slice(0, 3)),
);
rows.forEach((row, i) => assert.ok((row.reason ?? "").includes(ranking[i][3]), row.reason));
const whole = rank(db, "game/land", { ...rules, world: true });
assert.deepEqual(whole.map((row) => [path.basename(row.name), row.level, row.best]), worlds);

const solve = db.prepare("SELECT dungeon_min_hp(?, ?)").pluck();
assert.equal(solve.get(bundle("game/p/A.ldtkl"), JSON.stringify(rules)), 5);
assert.throws(() => rank(db, "game/gone", rules), /ENOENT.*gone/);
assert.throws(() => rank(db, "game/p", rules), /no Tiled map or .ldtk project in/);

const bests = (given) => rank(db, "game/p.ldtk", given).map((row) => row.best);
assert.deepEqual(bests(Buffer.from(JSON.stringify(rules))), [1, 5]);
assert.deepEqual(bests({ ...rules, terrain: false }), [1, 5]);
assert.match(rank(db, "game/p.ldtk", { tiles: { Lava: NaN } })[0].reason, /"NaN"/);
