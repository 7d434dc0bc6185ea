// Opens what is pasted, dropped or chosen, and offers the levels in it.

import { openDatabase } from "./console.js";
import { button, byId, make, messageOf, press, typed } from "./dom.js";
import { Engine } from "./engine.js";
import { commit, current, isCurrent, on } from "./store.js";

/** @import { Offer, Reading } from "../types.js" */

const DATABASE_HEADER = "SQLite format 3\0";
const LARGEST_FILE = 500_000_000;

/** @type {Reading} */
const NOTHING = { offers: [], certain: false, notes: [] };

const engine = new Engine();
const list = byId("offers");
const legend = typed("csv-legend", HTMLInputElement);
const skip = typed("csv-skip", HTMLInputElement);

/** @type {Offer[]} */
let offers = [];

/** The text that the offers came from, for reading again with other CSV options. */
let source = "";

let running = 0;

function markOffer() {
  press(list, list.children[offers.findIndex((offer) => isCurrent(offer.level))]);
}

/** @param {Reading} reading */
function showReading(reading) {
  offers = reading.offers;
  list.replaceChildren(...offers.map(({ label, level }) => button(label, () => commit(level))));
  byId("notes").replaceChildren(...reading.notes.map((note) => make("p", {}, note)));
  const isTable = [...reading.notes, offers[0]?.label].some((text) => /csv/i.test(text));
  byId("csv").hidden = !isTable && !legend.value && !skip.value;
  markOffer();
}

export function clearOffers() {
  showReading(NOTHING);
  byId("open-error").textContent = "";
}

/**
 * Shows that `work` is under way, and how it failed if it does.
 * @param {string} name of what is being opened
 * @param {() => Promise<unknown>} work
 */
async function attend(name, work) {
  byId("source").ariaBusy = String(++running > 0);
  try {
    await work();
  } catch (error) {
    byId("open-error").textContent += `${name} was not opened. ${messageOf(error)}\n`;
  }
  byId("source").ariaBusy = String(--running > 0);
}

/** @param {string} text */
function read(text) {
  source = text;
  return engine.call("readText", text, current.level, { legend: legend.value, skip: skip.value });
}

/**
 * Text that cannot be opened with certainty becomes the level as it is, beside its complaint.
 * @param {string} text
 */
async function openText(text) {
  const reading = await read(text);
  commit(reading.certain ? reading.offers[0].level : { grid: text, rules: "" });
  const isPlain = reading.certain && reading.offers.length === 1 && current.level.grid === text;
  showReading(isPlain ? NOTHING : reading);
  return text;
}

/**
 * Gives the file's text, unless it is a database.
 * @param {File} file
 * @param {File[]} files all that came with it
 */
async function openFile(file, files) {
  if (file.size > LARGEST_FILE) throw new Error("It is too large for a browser.");
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (String.fromCharCode(...bytes.subarray(0, DATABASE_HEADER.length)) !== DATABASE_HEADER) {
    return openText(await engine.call("textOf", bytes));
  }
  const log = await files.find(({ name }) => name === `${file.name}-wal`)?.arrayBuffer();
  showReading(await openDatabase(file.name, bytes, log ? new Uint8Array(log) : null));
  return null;
}

/** @param {File[]} files */
async function openFiles(files) {
  reset();
  const isPart = (/** @type {File} */ { name }) =>
    files.some((other) => name === `${other.name}-wal` || name === `${other.name}-shm`);
  let rules = "";
  for (const file of files.filter((each) => !isPart(each))) {
    await attend(file.name, async () => {
      if (await openFile(file, files) === current.level.rules) rules = current.level.rules;
    });
  }
  // A file of rules is meant for the level that came with it, whichever was read first.
  if (rules) commit({ ...current.level, rules });
  byId("opened").scrollIntoView({ block: "nearest" });
}

function reset() {
  legend.value = skip.value = "";
  clearOffers();
}

/** @param {DataTransfer} transfer */
async function openTransfer(transfer) {
  if (transfer.files.length) return openFiles([...transfer.files]);
  const text = transfer.getData("text/plain");
  if (!text) return;
  reset();
  await attend("The text", () => openText(text));
  byId("opened").scrollIntoView({ block: "nearest" });
}

/** Offers other readings of the level's text as it is typed, unless it needs none. */
export function suggest() {
  const { level } = current;
  clearOffers();
  attend("The text", async () => {
    const reading = await read(level.grid);
    const [first] = reading.offers;
    const isAsTyped = reading.certain && first.level.grid === level.grid;
    const fitsRules = first?.level.rules === level.rules || !/\btiles\b/.test(level.rules);
    const isPlain = reading.offers.length === 1 && isAsTyped && fitsRules;
    if (isCurrent(level) && !isPlain) showReading(reading);
  });
}

/**
 * A field takes text itself, unless that replaces all of the level.
 * @param {Event} event
 * @param {DataTransfer | null} transfer
 */
function onTransfer(event, transfer) {
  const { target } = event;
  const isField = target instanceof Element && target.matches("textarea, [type=text]");
  const field = typed("grid", HTMLTextAreaElement);
  const isSelected = field.selectionEnd - field.selectionStart === field.value.length;
  const isWhole = target === field && (isSelected || event.type === "drop");
  if (!transfer || (isField && !isWhole && !transfer.files.length)) return;
  event.preventDefault();
  openTransfer(transfer);
}

export function startOpening() {
  const chooser = typed("files", HTMLInputElement);
  byId("open").onclick = () => chooser.click();
  chooser.onchange = () => {
    openFiles([...(chooser.files ?? [])]);
    chooser.value = "";
  };
  addEventListener("paste", (event) => onTransfer(event, event.clipboardData));
  addEventListener("drop", (event) => onTransfer(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());
  legend.oninput = skip.oninput = () => attend("The text", () => openText(source));
  byId("stop-opening").onclick = () => engine.stop();
  on("level", markOffer);
}
