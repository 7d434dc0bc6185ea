// Lists of levels to choose from. Going from one to another loses no painting and no rules.

import { withPlacesOf } from "../rules.js";
import { button, byId, press } from "./dom.js";
import { commit, current, on, state } from "./store.js";

/** @import { Offer } from "../types.js" */

/** The offers in each list, by its id. @type {Map<string, Offer[]>} */
const shown = new Map();

/** @param {Offer} offer */
export function isInUse({ origin }) {
  return origin.id === current.origin.id;
}

/** What has become of each level that was opened, by the id of its origin. */
export function lastVersions() {
  return new Map([...state.versions, current].map((version) => [version.origin.id, version]));
}

/**
 * Opens the level as it was left, with the rules that its group last had. The level in use opens
 * as it came.
 * @param {Offer} offer
 */
export function take(offer) {
  const last = isInUse(offer) ? undefined : lastVersions().get(offer.origin.id);
  const { level: { grid, rules }, origin } = last ?? offer;
  const shared = state.versions.slice(0, state.position + 1)
    .findLast((version) => origin.group && version.origin.group === origin.group)?.level.rules;
  commit({ grid, rules: shared === undefined ? rules : withPlacesOf(shared, rules) }, { origin });
}

/** @param {string} id */
function mark(id) {
  const [list, offers, last] = [byId(id), shown.get(id) ?? [], lastVersions()];
  press(list, list.children[offers.findIndex(isInUse)]);
  for (const [i, { level, origin }] of offers.entries()) {
    const { grid } = last.get(origin.id)?.level ?? level;
    list.children[i].classList.toggle("edited", grid !== level.grid);
  }
}

/**
 * @param {string} id of the list
 * @param {Offer[]} offers
 */
export function showOffers(id, offers) {
  if (!shown.has(id)) on("level", () => mark(id));
  if (shown.get(id) === offers) return;
  shown.set(id, offers);
  byId(id).replaceChildren(...offers.map((offer) => button(offer.label, () => take(offer))));
  mark(id);
}
