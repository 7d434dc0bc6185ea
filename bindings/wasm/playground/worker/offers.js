// The ways in which a level may be opened, and with which rules.

import { FREE_RULES, readRules, setRule, setRules } from "../rules.js";
import { levelsIn } from "./layout.js";
import { thingsIn, trialRules, unlisted } from "./questions.js";
import { attempt, faultOf } from "./sqlite.js";

/** @import { Offer, Reading } from "../types.js" */

export const MOST_OFFERS = 300;

/** These rules would change another level's answer without any error. */
const SILENT_RULES = { start: undefined, goal: undefined, route: undefined, overrides: undefined };

/**
 * @param {string} label
 * @param {string} grid
 * @param {string} rules
 * @param {string} [group]
 * @returns {Offer}
 */
export function offer(label, grid, rules, group) {
  return { label, level: { grid, rules }, origin: { id: String(Math.random()), group } };
}

/** @type {(offers: Offer[], notes?: string[]) => Reading} */
export const certain = (offers, notes = []) => ({ offers, certain: true, notes, faults: [] });

/** @type {(fault: string) => Reading} */
export const refusal = (fault) => ({ offers: [], certain: false, notes: [], faults: [fault] });

/**
 * The rules, with a level chosen if the project has several.
 * @param {string} grid
 * @param {string} text of the rules
 */
export function withLevel(grid, text) {
  const [first] = levelsIn(grid);
  const rules = readRules(text);
  const isOpen = first !== undefined && rules && rules.level === undefined && !rules.world;
  return isOpen ? setRule(text, ["level"], first) : text;
}

/**
 * The rules in use as they apply to another level, if their tiles name most of what is in it.
 * A default suits anything, so it proves nothing.
 * @param {string} grid
 * @param {string} present
 */
export function keptRules(grid, present) {
  const known = readRules(present);
  if (!known?.tiles || "default" in known.tiles) return null;
  if (faultOf(grid, trialRules(known, [])) === null) return { rules: present, isWhole: true };
  const rules = withLevel(grid, setRules(present, { level: undefined, world: undefined }));
  const things = attempt(() => thingsIn(grid, readRules(rules) ?? {})) ?? [];
  return unlisted(things, known).length < things.length / 2 ? { rules, isWhole: false } : null;
}

/**
 * The ways to open a grid, a map or an editor's file. The last has new rules.
 * @param {string} name
 * @param {string} grid
 * @param {string} present the rules in use
 * @returns {Reading}
 */
export function levelReading(name, grid, present) {
  const isPlain = faultOf(grid) === null;
  const kept = keptRules(grid, present);
  const fresh = (/** @type {string} */ label) => (isPlain ? offer(label, grid, "", "numbers")
    : offer(label, grid, withLevel(grid, FREE_RULES), "tiles"));
  if (!kept || isPlain && !kept.isWhole) return certain([fresh(name)]);
  const inUse = offer(`${name}, with the rules in use`, grid, kept.rules, "kept");
  const offers = [inUse, fresh(`${name}, with new rules`)];
  const named = Object.keys(SILENT_RULES).filter((rule) => rule in (readRules(present) ?? {}));
  if (!named.length) return certain(offers);
  const tiles = offer(`${name}, with only their tiles`, grid, setRules(kept.rules, SILENT_RULES));
  const note = `The rules in use have ${named.join(" and ")}, perhaps meant for another level.`;
  return { ...certain(offers.toSpliced(1, 0, tiles), [note]), certain: false };
}
