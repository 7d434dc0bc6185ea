// Spells the arguments of the page's queries, which are shown just as they are run.

import { writeValue } from "../rules.js";

/** @import { Level, Rules } from "../types.js" */

const LONGEST_LITERAL = 120;

/** @param {string} text */
export function literal(text) {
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
 * The argument `grid`, and `rules` if there are any.
 * @param {Level} level
 * @param {Rules | null} rules those of the level, if they could be read
 * @param {Record<string, unknown>} changes as for dungeon_rules: null removes a rule
 */
export function argumentsOf(level, rules, changes) {
  const grid = argument(level.grid, ":grid");
  const own = level.rules.trim() ? [argument(level.rules, ":rules")] : [];
  const needed = Object.entries(changes)
    .filter(([name, value]) => rules && (value !== null || name in rules));
  if (!needed.length) return [grid, ...own];
  const changed = literal(writeValue(Object.fromEntries(needed)));
  return [grid, own.length ? `dungeon_rules(${own}, ${changed})` : changed];
}
