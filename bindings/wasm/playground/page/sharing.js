// A level in the address, and in files.

import { byId, messageOf } from "./dom.js";
import { Engine } from "./engine.js";
import { picture } from "./picture.js";
import { commit, current, on } from "./store.js";

/** @import { Level } from "../types.js" */

const LONGEST_FRAGMENT = 1_000_000;
/** Browsers limit how often the address may change. */
const ADDRESS_DELAY_MS = 400;

const engine = new Engine();

/** @param {string} text */
function tell(text) {
  byId("notice").textContent = text;
}

/**
 * The rules come last, so that a link which is cut short is an error and not another level.
 * @param {Level} level
 */
function fragmentOf({ grid, rules }) {
  if (grid.length > LONGEST_FRAGMENT) return null;
  const fragment = `#${new URLSearchParams({ grid, rules: rules.trim() ? rules : "{}" })}`;
  return fragment.length > LONGEST_FRAGMENT ? null : fragment;
}

function writeAddress() {
  const fragment = fragmentOf(current.level);
  history.replaceState(null, "", fragment ?? "#");
  return fragment !== null;
}

/** Opens the level of the address, and says whether there is one. */
export function openAddress() {
  const parts = new URLSearchParams(location.hash.slice(1));
  const [grid, rules] = [parts.get("grid"), parts.get("rules")];
  if (grid === null) {
    if (location.hash.length > 1) tell("The link holds no level.");
    return false;
  }
  // Without its rules, a level would get a plausible answer to another question.
  const missing = "// The link ends before its rules. Delete this line to play without any.";
  commit({ grid, rules: rules === "{}" ? "" : rules || missing });
  return true;
}

async function share() {
  if (!writeAddress()) return tell("This level is too large for a link. Save it as JSON.");
  try {
    await navigator.clipboard.writeText(location.href);
    tell("The link is copied. It holds the level and its rules.");
  } catch {
    tell("Copy the link from the address bar. It holds the level and its rules.");
  }
}

/**
 * @param {string} name
 * @param {string} type
 * @param {string} text
 */
function download(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function saveJson() {
  try {
    download("level.json", "application/json", await engine.call("savedJson", current.level));
  } catch (error) {
    tell(`The level was not saved. ${messageOf(error)}`);
  }
  engine.stop();
}

/** Call it once the first level is open, so that a fresh page keeps its plain address. */
export function startSharing() {
  let timer = 0;
  byId("share").onclick = share;
  byId("save-json").onclick = saveJson;
  byId("save-svg").onclick = () => picture && download("level.svg", "image/svg+xml", picture);
  addEventListener("hashchange", openAddress);
  on("level", () => {
    tell("");
    clearTimeout(timer);
    timer = setTimeout(writeAddress, ADDRESS_DELAY_MS);
  });
}
