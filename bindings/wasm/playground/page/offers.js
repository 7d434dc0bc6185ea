// Lists of levels to choose from. Going from one to another loses no painting and no rules.

import { button, byId, press } from "./dom.js";
import { commit, current, on, state } from "./store.js";

/** @import { Offer, Origin } from "../types.js" */

/** The offers in each list, by its id. @type {Map<string, Offer[]>} */
const lists = new Map();

/**
 * What has become of the level that had this origin, if it was ever opened.
 * @param {Origin} origin
 */
export function lastVersionOf({ id }) {
  if (current.origin.id === id) return current.level;
  return state.versions.findLast((version) => version.origin.id === id)?.level;
}

/**
 * Opens the level as it was left, with the rules that its group last had. The level in use opens
 * as it came.
 * @param {Offer} offer
 */
export function take({ level, origin }) {
  const isInUse = origin.id === current.origin.id;
  const { grid, rules } = !isInUse && lastVersionOf(origin) || level;
  const shared = state.versions.slice(0, state.position + 1)
    .findLast((version) => origin.group && version.origin.group === origin.group)?.level.rules;
  commit({ grid, rules: shared ?? rules }, { origin });
}

/** @param {string} id */
function mark(id) {
  const index = lists.get(id)?.findIndex(({ origin }) => origin.id === current.origin.id) ?? -1;
  press(byId(id), byId(id).children[index]);
}

/**
 * @param {string} id of the list
 * @param {Offer[]} offers
 */
export function showOffers(id, offers) {
  if (!lists.has(id)) on("level", () => mark(id));
  lists.set(id, offers);
  byId(id).replaceChildren(...offers.map((offer) => button(offer.label, () => take(offer))));
  mark(id);
}
