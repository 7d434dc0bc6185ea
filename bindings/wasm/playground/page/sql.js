// Spells the arguments of the page's queries, which are shown just as they are run.

import { changeRules, writeRules } from "../rules.js";

/** @import { Level, Rules } from "../types.js" */

const LONGEST_LITERAL = 120;

/** @param {string} text */
function literal(text) {
  return `'${text.replaceAll("'", "''")}'`;
}

/**
 * Short text is written out, so that the query can be copied into any shell.
 * @param {string} text
 * @param {string} parameter
 */
function argument(text, parameter) {
  return text.length > LONGEST_LITERAL || text.includes("\0") ? parameter : literal(text);
}

/**
 * The arguments `grid, rules`.
 * @param {Level} level
 * @param {Rules | null} rules those of the level, if they could be read
 * @param {Record<string, string | null>} changes as for changeRules
 */
export function argumentsOf(level, rules, changes) {
  const grid = argument(level.grid, ":grid");
  const isChanged = Object.entries(changes)
    .some(([key, json]) => (rules?.members.get(key) ?? null) !== json);
  if (!rules || !isChanged) {
    return level.rules.trim() ? `${grid}, ${argument(level.rules, ":rules")}` : grid;
  }
  const changed = writeRules(changeRules(rules, changes)).replace(/\n */g, " ");
  return changed ? `${grid}, ${literal(changed)}` : grid;
}
