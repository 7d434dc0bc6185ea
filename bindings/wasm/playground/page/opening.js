// Opens text and files. Whatever comes is first read, and the level changes only if that succeeds.

import { openDatabase, putInConsole } from "./console.js";
import { byId, make, messageOf, showError } from "./dom.js";
import { Engine } from "./engine.js";
import { isInUse, lastVersions, showOffers, take } from "./offers.js";
import { NO_READING, commit, current, newOrigin, on, state, update } from "./store.js";
import { Working } from "./working.js";

/** @import { Reading, Upload } from "../types.js" */
/** @import { NamedFile } from "./transfers.js" */

const DATABASE_HEADER = "SQLite format 3\0";
const MOST_BYTES = 500_000_000;
const BY_NAME = new Intl.Collator("en", { numeric: true });

export const engine = new Engine();
const working = new Working("source");

/** Counts the readings, so that a late one does not replace a newer. */
let latest = 0;

/**
 * Hands what `work` gives to `succeed`, unless newer work has begun meanwhile.
 * @template T
 * @param {() => Promise<T>} work
 * @param {(result: T) => void} succeed
 * @param {(message: string) => void} fail
 */
export async function attend(work, succeed, fail) {
  const number = ++latest;
  working.start("Reading");
  try {
    const result = await work();
    if (number === latest) succeed(result);
  } catch (error) {
    if (number === latest) fail(messageOf(error));
  }
  if (number === latest) working.end();
}

/**
 * The list that it replaces is kept for as long as the history has one of its levels.
 * @param {Reading} reading
 */
function setReading(reading) {
  const opened = lastVersions();
  const lists = [...state.lists, state.reading.offers]
    .filter((list) => list.some(({ origin }) => opened.has(origin.id)))
    .filter((list) => list.length > 1 || list[0].table !== undefined);
  // The groups of one reading are its own.
  const { id } = newOrigin();
  const offers = reading.offers.map(({ origin, ...offer }) =>
    ({ ...offer, origin: { ...origin, group: origin.group && `${origin.group} ${id}` } }));
  // Lists can be large, and are stored anew only if they are replaced.
  const isSame = lists.length === state.lists.length && lists.at(-1) === state.lists.at(-1);
  update({ reading: { ...reading, offers }, lists: isSame ? state.lists : lists });
}

/** @param {Reading} reading */
function use({ sql, rules, ...reading }) {
  const isAsked = !reading.certain && reading.offers.length > 0;
  const notes = isAsked ? [...reading.notes, "Nothing is opened yet. Choose:"] : reading.notes;
  setReading({ ...reading, notes });
  if (reading.certain) take(state.reading.offers[0]);
  if (rules) commit({ ...current.level, rules });
  if (sql) putInConsole(sql);
  const isDone = (reading.certain || rules) && !reading.faults.length;
  byId(isDone ? "answer" : "opened").scrollIntoView({ block: "nearest" });
}

/**
 * The one way in which anything is opened.
 * @param {() => Promise<Reading>} read
 */
export function open(read) {
  return attend(read, use, (why) => use({ ...NO_READING, faults: [`Nothing was opened. ${why}`] }));
}

/** @param {Promise<string>} text */
export function openText(text) {
  return open(async () => {
    const reading = await engine.call("readText", await text, current.level);
    return { ...reading, faults: reading.faults.map((why) => `The text was not opened. ${why}`) };
  });
}

/** @param {Upload} upload */
function isDatabase({ bytes }) {
  return String.fromCharCode(...bytes.subarray(0, DATABASE_HEADER.length)) === DATABASE_HEADER;
}

/**
 * Databases go to the console, each with its log. All other files are read together.
 * @param {Upload[]} uploads
 * @returns {Promise<Reading>}
 */
async function readUploads(uploads) {
  const databases = uploads.filter(isDatabase);
  const others = uploads.filter(({ name }) =>
    !databases.some((database) => name.replace(/-(wal|shm|journal)$/, "") === database.name));
  const { level } = current;
  const reading = others.length ? await engine.call("readFiles", others, level) : NO_READING;
  const [notes, faults] = [[...reading.notes], [...reading.faults]];
  for (const database of databases) {
    const log = uploads.find(({ name }) => name === `${database.name}-wal`)?.bytes ?? null;
    await openDatabase(database, log).then(
      (said) => notes.push(...said),
      (error) => faults.push(`${database.name} was not opened. ${messageOf(error)}`));
  }
  return { ...reading, notes, faults };
}

/** @param {Promise<NamedFile[]>} coming */
export function openFiles(coming) {
  return open(async () => {
    const files = (await coming).sort((one, other) => BY_NAME.compare(one.name, other.name));
    if (!files.length) throw new Error("The folder holds no level.");
    const size = files.reduce((sum, { file }) => sum + file.size, 0);
    if (size > MOST_BYTES) throw new Error("Over 500 MB is too much for a browser.");
    return readUploads(await Promise.all(files.map(async ({ name, file }) =>
      ({ name, bytes: new Uint8Array(await file.arrayBuffer()) }))));
  });
}

/** Offers other readings of the level's text as it is typed, if it has any. */
export function suggest() {
  const { level } = current;
  attend(() => engine.call("readText", level.grid, level), ({ offers: all, table }) => {
    const offers = all.filter((offer) => offer.level.grid !== level.grid);
    const notes = offers.length ? ["Open it as:"] : [];
    setReading({ ...NO_READING, offers, table, notes });
  }, () => {});
}

function drawEarlier() {
  const earlier = state.lists.find((list) => list.length > 1 && list.some(isInUse));
  showOffers("earlier", earlier ?? NO_READING.offers);
}

function draw() {
  const { offers, certain, notes, faults } = state.reading;
  // A single offer that was taken at once is no choice.
  showOffers("offers", certain && offers.length === 1 ? [] : offers);
  byId("notes").replaceChildren(...notes.map((note) => make("p", {}, note)));
  showError("open", faults.join("\n"));
  drawEarlier();
}

export function startOpening() {
  byId("stop-opening").onclick = () => engine.stop();
  on("reading", draw);
  on("level", drawEarlier);
}
