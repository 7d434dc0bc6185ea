// The page's one state. All that the user has made is in it, and all that is shown follows from it.

import { readRules } from "../rules.js";

/** @import { Layout, Level, Offer, Origin, Reading, Rules, Snapshot } from "../types.js" */
/** @typedef {{ number: number, level: Level, origin: Origin }} Version */
/** @typedef {"walk" | "needs" | "impact" | "tune" | "check"} ViewName */

const MOST_VERSIONS = 5000;
const MOST_CHARACTERS = 50_000_000;

/** @type {Reading} */
export const NO_READING = { offers: [], certain: false, notes: [], faults: [] };

/** Its members are replaced and never changed, so that keeping.js can tell which are new. */
export const state = {
  /** The level's history, oldest first. @type {Version[]} */
  versions: [],
  /** The index of the version in use. */
  position: -1,
  /** @type {ViewName} */
  view: "walk",
  /** Whether the DP table is the forward one. */
  isForward: false,
  /** The health to tune to, as typed. */
  target: "12",
  /** What was last opened. */
  reading: NO_READING,
  /** Earlier lists of offers, to which the history may lead back. @type {Offer[][]} */
  lists: [],
  /** Names the tab that last had this state. */
  tab: "",
  /** The console's text. */
  sql: "",
  /** The console's databases. @type {Snapshot} */
  snapshot: new Map(),
};

/** The version in use, as far as it has been read. */
export let current = {
  level: { grid: "", rules: "" },
  /** @type {Origin} */
  origin: { id: "" },
  /** Null if they cannot be read. @type {Rules | null} */
  rules: {},
  /** Null until a worker has read the level. @type {Layout | null} */
  layout: null,
};

/** Changes that share a gesture, such as a stroke, are undone together. @type {unknown} */
let lastGesture;

const events = new EventTarget();

/**
 * `level` follows a change of the version in use, `layout` that and the reading of it, and `state`
 * any change.
 * @param {keyof state | "level" | "layout" | "state"} event
 * @param {() => void} listener
 */
export function on(event, listener) {
  events.addEventListener(event, listener);
}

/**
 * @param {Partial<typeof state>} changes
 * @param {Layout | null} [layout] that of the new version, if it is known
 */
export function update(changes, layout = null) {
  Object.assign(state, changes);
  const names = Object.keys(changes);
  const version = state.versions[state.position];
  if (version && "position" in changes) {
    current = { ...version, rules: readRules(version.level.rules), layout };
    names.unshift("level", "layout");
  }
  for (const name of [...names, "state"]) events.dispatchEvent(new Event(name));
}

/** @param {Layout} layout */
export function setLayout(layout) {
  current.layout = layout;
  events.dispatchEvent(new Event("layout"));
}

/** @type {(one: Level, other: Level) => boolean} */
export const isSame = (one, other) => one.grid === other.grid && one.rules === other.rules;

/** @param {Version[]} versions */
function newest(versions) {
  let size = 0;
  const last = versions.findLastIndex(({ level }) => (size += level.grid.length) > MOST_CHARACTERS);
  return versions.slice(Math.min(last + 1, Math.max(0, versions.length - 2))).slice(-MOST_VERSIONS);
}

/**
 * Makes the level the one in use.
 * @param {Level} level
 * @param {{ origin?: Origin, layout?: Layout | null, gesture?: unknown }} [how]
 */
export function commit(level, { origin = current.origin, layout, gesture } = {}) {
  if (isSame(level, current.level) && origin.id === current.origin.id) return;
  const continues = gesture !== undefined && gesture === lastGesture;
  const past = state.versions.slice(0, state.position + (continues ? 0 : 1));
  const last = past.at(-1);
  // A gesture that ends where it began leaves nothing to undo.
  const isBack = last && isSame(level, last.level) && origin.id === last.origin.id;
  const number = (state.versions.at(-1)?.number ?? 0) + 1;
  const versions = isBack ? past : newest([...past, { number, level, origin }]);
  lastGesture = isBack ? undefined : gesture;
  update({ versions, position: versions.length - 1 }, layout);
}

/** An origin for a level that is no lesson and no offer. */
export function newOrigin() {
  return { id: String(Math.random()) };
}

/** @param {1 | -1} steps forward in the history */
export function travel(steps) {
  lastGesture = undefined;
  if (state.versions[state.position + steps]) update({ position: state.position + steps });
}
