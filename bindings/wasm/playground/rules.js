// Writes rules as text. Reading them is left to SQLite, in worker/layout.js.

/** @import { Members, Rules } from "./types.js" */

/** The rules of the extension, for telling a file of rules from a level. */
export const RULE_NAMES = [
  "start", "goal", "max_hp", "alive_at", "end_hp", "hp", "route", "moves", "terrain", "tiles",
  "hero", "overrides", "level", "world", "effort", "title", "show",
];

/** The first line of rules whose tiles the page has guessed. */
export const GUESSED = "// Guessed from the names. Correct the tiles, then delete this line.\n";

/** @type {Rules} */
export const NO_RULES = { members: new Map(), tiles: null };

/** @param {Members} members */
function memberTexts(members) {
  return [...members].map(([key, json]) => `${JSON.stringify(key)}: ${json}`);
}

/** @param {Members} members */
export function writeObject(members) {
  return `{${memberTexts(members).join(", ")}}`;
}

/**
 * Short rules take one line. With tiles, each rule and each tile has its own.
 * @param {Rules} rules
 */
export function writeRules({ members, tiles }) {
  if (!tiles) return members.size ? writeObject(members) : "";
  const legend = `"tiles": {\n    ${memberTexts(tiles).join(",\n    ")}\n  }`;
  return `{\n  ${[...memberTexts(members), legend].join(",\n  ")}\n}`;
}

/**
 * @param {Rules} rules
 * @param {Record<string, string | null>} changes JSON text for each rule to set, null to remove it
 * @returns {Rules}
 */
export function changeRules(rules, changes) {
  const members = new Map(rules.members);
  for (const [key, json] of Object.entries(changes)) {
    if (json === null) members.delete(key);
    else members.set(key, json);
  }
  return { ...rules, members };
}
