// The SQL console. It has a worker of its own, whose databases outlive it as a snapshot.

import { button, byId, make, messageOf, showError, table, typed } from "./dom.js";
import { Engine, Stopped } from "./engine.js";
import { pictureOf } from "./picture.js";
import { commit, current } from "./store.js";

/** @import { Snapshot, Table, Value } from "../types.js" */

const MOST_TABLES = 50;
const STOPPED = "Stopped. The tables are as they were before that statement, or its transaction.";

const SAMPLES = {
  "Each step": "SELECT * FROM dungeon_play(:grid, :rules);",
  "Random levels": `WITH seeds(seed) AS (VALUES (1), (2), (3)),
     levels AS (SELECT seed, dungeon_random(4, 5, -9, 6, seed) AS grid FROM seeds)
SELECT seed, dungeon_min_hp(grid) AS needs, grid, dungeon_svg(grid) AS picture FROM levels;`,
  "Keep this level": `CREATE TABLE IF NOT EXISTS levels(name, grid, rules);
INSERT INTO levels VALUES ('mine', :grid, :rules);
SELECT name, status, best FROM levels, dungeon_solve(levels.grid, levels.rules);`,
  "Tables": "SELECT schema, name FROM pragma_table_list WHERE name NOT GLOB 'sqlite_*';",
};

const engine = new Engine();
const editor = typed("sql", HTMLTextAreaElement);
const results = byId("results");
const runButton = typed("run", HTMLButtonElement);

/** @type {Snapshot} */
let snapshot = new Map();

/** The editor's text when the page last wrote it, which may be replaced without loss. */
let untouched = "";

/** @param {Value} value */
function valueNode({ type, text, svg, grid }) {
  if (svg) return pictureOf(svg);
  const shown = make("span", { className: type }, text);
  if (!grid) return shown;
  const open = () => {
    commit({ grid, rules: "" });
    byId("answer").scrollIntoView({ block: "nearest" });
  };
  return make("div", {}, shown, button("Open", open));
}

/** @param {Table} result */
function showTable({ columns, rows, hasMore }) {
  const count = `${rows.length} ${rows.length === 1 ? "row" : "rows"}`;
  const caption = hasMore ? `The first ${count}. There are more.` : count;
  const nodes = rows.map((row) => row.map(valueNode));
  results.append(make("div", {}, table(columns, nodes), make("p", { className: "hint" }, caption)));
  if (results.childElementCount > MOST_TABLES) results.firstElementChild?.remove();
}

/**
 * @template T
 * @param {() => Promise<T>} work
 */
async function whileBusy(work) {
  if (runButton.ariaDisabled === "true") throw new Error("The console is busy. Stop it first.");
  byId("console").ariaBusy = runButton.ariaDisabled = "true";
  try {
    if (!engine.isStarted) await engine.call("restoreSnapshot", snapshot);
    return await work();
  } finally {
    byId("console").ariaBusy = runButton.ariaDisabled = "false";
  }
}

async function run() {
  if (runButton.ariaDisabled === "true") return;
  const script = editor.value.slice(editor.selectionStart, editor.selectionEnd) || editor.value;
  const status = byId("sql-status");
  showError("sql", "");
  status.textContent = "";
  results.replaceChildren();
  try {
    const count = await whileBusy(() => engine.call("runScript", script, current.level));
    const what = `${count} ${count === 1 ? "statement" : "statements"}`;
    status.textContent = `Ran ${script === editor.value ? what : `the selection, ${what}`}.`;
  } catch (error) {
    if (error instanceof Stopped) status.textContent = STOPPED;
    else showError("sql", messageOf(error));
  }
}

/**
 * Runs SQL from elsewhere on the page. It goes below anything that the user has typed.
 * @param {string} sql
 */
export function runInConsole(sql) {
  const kept = editor.value === untouched || !editor.value.trim() ? "" : `${editor.value}\n\n`;
  editor.value = kept + sql;
  if (kept) editor.setSelectionRange(kept.length, editor.value.length);
  else untouched = editor.value;
  byId("console").scrollIntoView({ block: "start" });
  run();
}

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 * @param {Uint8Array | null} log
 */
export async function openDatabase(name, bytes, log) {
  const opened = await whileBusy(() => engine.call("openDatabase", name, bytes, log));
  snapshot = opened.snapshot;
  return opened.reading;
}

export function startConsole() {
  engine.onProgress = (progress) => {
    if ("table" in progress) showTable(progress.table);
    else snapshot = progress.snapshot;
  };
  editor.value = untouched = SAMPLES["Random levels"];
  editor.onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) run();
  };
  runButton.onclick = run;
  byId("stop-sql").onclick = () => engine.stop();
  byId("samples").append(...Object.entries(SAMPLES).map(([name, sql]) =>
    button(name, () => runInConsole(sql))));
}
