// The level in use, and its history.

/** @import { Layout, Level } from "../types.js" */

/**
 * @typedef {object} Version
 * @property {Level} level
 * @property {Layout | null} layout null until a worker has read the level
 * @property {unknown} [gesture] Changes that share one, such as a stroke, are undone together.
 */

const MOST_CHARACTERS = 50_000_000;

/** @type {Version} */
export let current = { level: { grid: "", rules: "" }, layout: null };

/** @type {Version[]} */
export const past = [];

/** @type {Version[]} */
export const future = [];

const events = new EventTarget();

/**
 * `level` follows a change to the level, and `layout` that and the reading of it.
 * @param {"level" | "layout"} event
 * @param {() => void} listener
 */
export function on(event, listener) {
  events.addEventListener(event, listener);
}

/** @param {Version} version */
function show(version) {
  current = version;
  events.dispatchEvent(new Event("level"));
  events.dispatchEvent(new Event("layout"));
}

function forgetOldest() {
  let size = past.reduce((sum, { level }) => sum + level.grid.length, 0);
  while (past.length > 1 && size > MOST_CHARACTERS) size -= past.shift()?.level.grid.length ?? 0;
}

/**
 * @param {Level} level
 * @param {{ layout?: Layout, gesture?: unknown }} [how]
 */
export function commit(level, { layout, gesture } = {}) {
  if (isCurrent(level)) return;
  const continues = gesture !== undefined && gesture === current.gesture;
  const isBlank = current.level.grid === "" && current.level.rules === "";
  if (!continues && !isBlank) past.push({ level: current.level, layout: null });
  forgetOldest();
  future.length = 0;
  show({ level, layout: layout ?? null, gesture });
}

/** @param {Level} level */
export function isCurrent({ grid, rules }) {
  return grid === current.level.grid && rules === current.level.rules;
}

/** @param {Layout} layout */
export function setLayout(layout) {
  current.layout = layout;
  events.dispatchEvent(new Event("layout"));
}

/**
 * @param {Version[]} from
 * @param {Version[]} to
 */
function travel(from, to) {
  const version = from.pop();
  if (!version) return;
  to.push({ level: current.level, layout: null });
  show(version);
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);
