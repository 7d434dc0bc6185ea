// A level in the address, and in files.

import { byId, tell } from "./dom.js";
import { bookmark } from "./keeping.js";
import { picture } from "./picture.js";
import { download, once } from "./saving.js";
import { commit, current, isSame, newOrigin, on } from "./store.js";

/** @import { Level } from "../types.js" */

const LONGEST_FRAGMENT = 1_000_000;
/** Browsers limit how often the address may change. */
const ADDRESS_DELAY_MS = 400;

/**
 * The rules come last, so that a link which is cut short is an error and not another level.
 * @param {Level} level
 */
function fragmentOf({ grid, rules }) {
  if (grid.length > LONGEST_FRAGMENT) return null;
  const fragment = `#${new URLSearchParams({ grid, rules: rules.trim() ? rules : "{}" })}`;
  return fragment.length > LONGEST_FRAGMENT ? null : fragment;
}

/**
 * The address lags behind the level, so a reload goes by the bookmark that is noted with it.
 * @param {string} [fragment]
 */
function writeAddress(fragment) {
  history.replaceState(bookmark(), "", fragment);
}

/** Opens the level of the address, if it has one. */
export function openAddress() {
  const parts = new URLSearchParams(location.hash.slice(1));
  const [grid, rules] = [parts.get("grid"), parts.get("rules")];
  if (grid === null) return location.hash.length > 1 && tell("The link holds no level.");
  // Without its rules, a level would get a plausible answer to another question.
  const missing = "// The link ends before its rules. To play without any, empty them.";
  const level = { grid, rules: rules === "{}" ? "" : rules || missing };
  if (!isSame(level, current.level)) commit(level, { origin: newOrigin() });
}

async function share() {
  const fragment = fragmentOf(current.level);
  if (!fragment) return tell("This level is too large for a link. Save it as JSON.");
  writeAddress(fragment);
  try {
    await navigator.clipboard.writeText(location.href);
    tell("The link is copied. It holds the level and its rules.");
  } catch {
    tell("Copy the link from the address bar. It holds the level and its rules.");
  }
}

/**
 * Strict JSON goes in as it is, since parsing would round its numbers. The rest is a string.
 * @param {string} text
 */
function embedded(text) {
  try {
    if (/^[[{]/.test(text) && JSON.parse(text)) return text.trim();
  } catch {
    // It is a map, or JSON5.
  }
  return text.trim() ? JSON.stringify(text) : "null";
}

function saveJson() {
  const { grid, rules } = current.level;
  download("level.json", `{"grid":${embedded(grid)},"rules":${embedded(rules)}}\n`);
}

/** Call it once the first level is open, so that a fresh page keeps its plain address. */
export function startSharing() {
  let timer = 0;
  const follow = () => writeAddress(fragmentOf(current.level) ?? "#");
  if (location.hash) follow();
  else writeAddress();
  byId("share").onclick = share;
  byId("save-json").onclick = once(saveJson);
  byId("save-svg").onclick = once(() => picture && download("level.svg", picture));
  addEventListener("hashchange", () => {
    openAddress();
    writeAddress();
  });
  on("level", () => {
    tell("");
    clearTimeout(timer);
    timer = setTimeout(follow, ADDRESS_DELAY_MS);
  });
}
