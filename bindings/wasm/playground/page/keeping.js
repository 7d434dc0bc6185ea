// Keeps the state in IndexedDB. Each tab has a session of its own, and holds a lock on it. A new
// tab takes over the latest session that no other holds, so closing a tab loses nothing either.

import { byId, messageOf, tell } from "./dom.js";
import { newOrigin, on, state, update } from "./store.js";

const NAME = "sqlite-dungeon playground";

/** How long a page that is being reloaded may take to let go of its lock. */
const RELOAD_MS = 1500;

/** Null if nothing can be kept. @type {IDBDatabase | null} */
let database = null;

/** The name of this tab's session. */
let session = "";

/** What the database has of the session, by name. @type {Map<string, unknown>} */
let kept = new Map();

let unfinishedWrites = 0;
let hasUnkeptWork = false;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Whether the lock was free. If so, it is held until the page closes.
 * @param {string} name
 * @param {LockOptions} options
 * @returns {Promise<boolean>}
 */
function lock(name, options) {
  return new Promise((resolve, reject) => {
    navigator.locks.request(`${NAME} ${name}`, options, (held) => {
      resolve(held !== null);
      return held && new Promise(() => {});
    }).catch((error) => (error.name === "TimeoutError" ? resolve(false) : reject(error)));
  });
}

/**
 * @param {IDBDatabase} opened
 * @param {string | undefined} own the session that this tab had before
 */
async function claimSession(opened, own) {
  if (own && await lock(own, { signal: AbortSignal.timeout(RELOAD_MS) })) return own;
  const sessions = await resultOf(opened.transaction("sessions").objectStore("sessions").getAll());
  sessions.sort((one, other) => other.time - one.time);
  for (const name of [...sessions.map((each) => each.name), crypto.randomUUID()]) {
    if (await lock(name, { ifAvailable: true })) return name;
  }
  throw new Error("no session is free");
}

/** Each version is a record of its own, so that an edit writes one level and not the history. */
function recordsOfState() {
  const { versions, ...others } = state;
  const records = /** @type {Map<string, unknown>} */ (new Map(Object.entries(others)));
  for (const version of versions) records.set(`version ${version.number}`, version);
  return records;
}

/** @param {IDBDatabase} opened */
async function load(opened) {
  const range = IDBKeyRange.bound([session], [session, []]);
  const records = await resultOf(opened.transaction("state").objectStore("state").getAll(range));
  kept = new Map(records.map(({ name, value }) => [name, value]));
  const versions = records.filter(({ name }) => !(name in state)).map(({ value }) => value);
  const others = Object.fromEntries([...kept].filter(([name]) => name in state));
  return { ...others, versions: versions.sort((one, other) => one.number - other.number) };
}

function stopKeeping() {
  database?.close();
  database = null;
}

/** @param {unknown} error */
function giveUp(error) {
  if (!database) return;
  stopKeeping();
  hasUnkeptWork = true;
  // What was kept is out of date now, so a reload has to open the address.
  history.replaceState(null, "");
  tell(`The browser cannot keep your work, so save it before you leave. ${messageOf(error)}`);
}

/** @param {IDBDatabase} opened */
function write(opened) {
  const records = recordsOfState();
  const transaction = opened.transaction(["state", "sessions"], "readwrite");
  const store = transaction.objectStore("state");
  for (const [name, value] of records) {
    if (kept.get(name) !== value) store.put({ session, name, value });
  }
  for (const name of kept.keys()) if (!records.has(name)) store.delete([session, name]);
  transaction.objectStore("sessions").put({ name: session, time: Date.now() });
  kept = records;
  unfinishedWrites++;
  transaction.oncomplete = () => unfinishedWrites--;
  transaction.onabort = () => giveUp(transaction.error);
  transaction.commit();
}

function keep() {
  try {
    if (database) write(database);
    else hasUnkeptWork = true;
  } catch (error) {
    giveUp(error);
  }
}

async function forget() {
  if (!confirm("Forget the levels, SQL and tables that this page keeps in the browser?")) return;
  stopKeeping();
  await resultOf(indexedDB.deleteDatabase(NAME));
  onbeforeunload = null;
  history.replaceState(null, "", location.href.replace(/#.*/, ""));
  location.reload();
}

/** What a reload needs to find this tab's state again. */
export function bookmark() {
  return database && { session, tab: state.tab };
}

/** Restores a session, and says whether it is just as this tab left it. */
export async function restore() {
  const own = history.state;
  try {
    const request = indexedDB.open(NAME, 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("sessions", { keyPath: "name" });
      request.result.createObjectStore("state", { keyPath: ["session", "name"] });
    };
    const opened = await resultOf(request);
    session = await claimSession(opened, own?.session);
    update(await load(opened));
    database = opened;
    database.onversionchange = () => giveUp("Another tab has cleared its storage.");
  } catch {
    // The page works without, and asks before it is left.
  }
  const isOwn = state.versions.length > 0 && state.tab === own?.tab;
  if (!isOwn) update({ tab: newOrigin().id });
  return isOwn;
}

/**
 * Call it once the first level is open. That is no work of the user's, so a new session is not
 * written until it changes, and does not hide one that has work in it.
 */
export function startKeeping() {
  const stamp = () => kept.size > 0 && database && keep();
  stamp();
  addEventListener("pagehide", stamp);
  on("state", keep);
  byId("forget").onclick = forget;
  onbeforeunload = (event) => {
    if (hasUnkeptWork || unfinishedWrites) event.preventDefault();
  };
}
