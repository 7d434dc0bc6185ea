// The SQL console. It has a worker of its own, whose databases outlive it as a snapshot.

import { button, byId, counted, messageOf, refill, showError, typed } from "./dom.js";
import { Engine, Stopped } from "./engine.js";
import { showOffers } from "./offers.js";
import { resultNode } from "./results.js";
import { download, once } from "./saving.js";
import { NO_READING, current, on, state, update } from "./store.js";
import { Working } from "./working.js";

/** @import { Level, Reading, Snapshot, Table, Upload, Value } from "../types.js" */
/** @typedef {(read: () => Promise<Reading>) => void} Opener */

const MOST_TABLES = 50;
const STOPPED = "Stopped. The tables are as they were before that statement, or its transaction.";

const SAMPLES = {
  "Each step": "SELECT * FROM dungeon_play(:grid, :rules);",
  "Random levels": `WITH seeds(seed) AS (VALUES (1), (2), (3)),
     levels AS (SELECT seed, dungeon_random(4, 5, -9, 6, seed) AS grid FROM seeds)
SELECT seed, dungeon_min_hp(grid) AS needs, grid, dungeon_svg(grid) AS picture FROM levels;`,
  "Keep this level": `CREATE TABLE IF NOT EXISTS kept_levels(name, grid, rules);
INSERT INTO kept_levels(name, grid, rules)
  SELECT 'level ' || (count(*) + 1), :grid, :rules FROM kept_levels;
SELECT name, status, best FROM kept_levels AS kept, dungeon_solve(kept.grid, kept.rules);`,
  "Tables": "SELECT schema, name FROM pragma_table_list WHERE name NOT GLOB 'sqlite_*';",
};

const engine = new Engine();
const working = new Working("console");
const editor = typed("sql", HTMLTextAreaElement);
const results = byId("results");
const status = byId("sql-status");
const transactionNote = byId("transaction");

/** The editor's text when the page last wrote it, which may be replaced without loss. */
let untouched = SAMPLES["Random levels"];

/** The level that the running script has as :grid and :rules. */
let bound = current.level;

/** The snapshot that the list of stored levels is from, if any. @type {Snapshot?} */
let listed = state.snapshot;

async function listLevels() {
  if (!engine.isStarted) await engine.call("restoreSnapshot", state.snapshot);
  if (listed === state.snapshot && transactionNote.hidden) return;
  showOffers("stored", await engine.call("storedLevels"));
  listed = transactionNote.hidden ? state.snapshot : null;
}

/**
 * Does work on the databases, after which the levels in them are listed anew.
 * @template T
 * @param {() => Promise<T>} work
 */
async function whileBusy(work) {
  if (working.isBusy) throw new Error("The console is busy. Stop it first.");
  working.start("Running");
  try {
    if (!engine.isStarted) await engine.call("restoreSnapshot", state.snapshot);
    return await work();
  } finally {
    if (!engine.isStarted) transactionNote.hidden = true;
    await listLevels().catch(() => showOffers("stored", []));
    working.end();
  }
}

/** @param {unknown} error */
function showFailure(error) {
  if (error instanceof Stopped) status.textContent = STOPPED;
  else showError("sql", messageOf(error));
  return undefined;
}

/**
 * @param {Value} value
 * @returns {Promise<Reading>}
 */
async function readValue({ data, grid = "", rules }) {
  const offers = await whileBusy(() => engine.call("storedLike", data, grid, rules));
  const notes = offers.length > 1 ? ["This level is stored with several sets of rules."] : [];
  return { ...NO_READING, offers, notes, certain: offers.length === 1 };
}

/**
 * @param {Table} table
 * @param {Level} level
 * @param {Opener} open
 */
function showTable(table, level, open) {
  const allRows = (/** @type {string} */ sql) =>
    whileBusy(() => engine.call("allRows", sql, level)).catch(showFailure);
  results.append(resultNode(table, (value) => open(() => readValue(value)), allRows));
  if (results.childElementCount > MOST_TABLES) results.firstElementChild?.remove();
}

async function runScript() {
  const script = editor.value.slice(editor.selectionStart, editor.selectionEnd) || editor.value;
  const what = script === editor.value ? "" : "the selection, ";
  showError("sql", "");
  status.textContent = "";
  results.replaceChildren();
  bound = current.level;
  const { count, fault, isInTransaction } = await engine.call("runScript", script, bound);
  transactionNote.hidden = !isInTransaction;
  showError("sql", fault);
  if (!fault) status.textContent = `Ran ${what}${counted(count, "statement")}.`;
}

function run() {
  if (!working.isBusy) whileBusy(runScript).catch(showFailure);
}

/**
 * The SQL goes below anything that the user has typed, and is then selected.
 * @param {string} sql
 */
export function putInConsole(sql) {
  const kept = editor.value === untouched || !editor.value.trim() ? "" : `${editor.value}\n\n`;
  update({ sql: kept + sql });
  if (kept) editor.setSelectionRange(kept.length, editor.value.length);
  else untouched = editor.value;
}

/** @param {string} sql */
export function runInConsole(sql) {
  putInConsole(sql);
  byId("console").scrollIntoView({ block: "start" });
  run();
}

/**
 * Gives notes on it.
 * @param {Upload} database
 * @param {Uint8Array | null} log
 */
export function openDatabase(database, log) {
  return whileBusy(async () => {
    if (!transactionNote.hidden) throw new Error("The console has a transaction open.");
    const { notes, snapshot } = await engine.call("openDatabase", database, log);
    update({ snapshot });
    return notes;
  });
}

function drawDatabases() {
  const names = [...state.snapshot].filter(([name, bytes]) => name !== "temp" && bytes.length)
    .map(([name]) => name);
  refill(byId("databases"), JSON.stringify(names), () => names.map((name) =>
    button(name === "main" ? "Save database" : `Save database ${name}`,
      once(() => download(`${name}.db`, state.snapshot.get(name) ?? "")))));
  // A snapshot that comes while the console is idle is one that the browser has kept.
  if (!working.isBusy) whileBusy(async () => {}).catch(showFailure);
}

/** @param {Opener} open */
export function startConsole(open) {
  engine.onProgress = ({ table, snapshot, statement }) => {
    if (table) showTable(table, bound, open);
    if (snapshot) update({ snapshot });
    if (statement) working.say(`Running statement ${statement}`);
  };
  on("sql", () => editor.value !== state.sql && (editor.value = state.sql));
  on("snapshot", () => state.snapshot.size && drawDatabases());
  update({ sql: untouched });
  editor.oninput = () => update({ sql: editor.value });
  editor.onkeydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) run();
  };
  byId("run").onclick = run;
  byId("stop-sql").onclick = () => engine.stop();
  byId("samples").append(...Object.entries(SAMPLES).map(([name, sql]) =>
    button(name, () => runInConsole(sql))));
  addEventListener("beforeunload", (event) => {
    if (working.isBusy || !transactionNote.hidden) event.preventDefault();
  });
}
