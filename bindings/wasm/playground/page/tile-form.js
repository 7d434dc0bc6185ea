// The fields for the numbers of the brush's tile, and of the hero.

import { WORDS, roleOf, traitsOf, withKinds } from "../kinds.js";
import { isObject, setRule, writeValue } from "../rules.js";
import { byId, refill } from "./dom.js";
import { change, namer, paintableDraft, withTile } from "./edits.js";
import { fieldFor, showValues } from "./fields.js";
import { brush, brushEvents, choose } from "./palette.js";
import { current, on } from "./store.js";

/** @import { Path, Tile } from "../types.js" */
/** @import { TileBrush } from "./edits.js" */

/** Keys whose values are not amounts or moves, and are left to the text of the rules. */
const UNEDITED = ["is", "to", "opens", "group"];

/** @type {Record<string, string>} */
const LABELS = {
  hp: "health", offers: "offer", shop: "", monster: "", enter: "enter by", leave: "leave by",
};

/**
 * The paths of the amounts and moves in a tile.
 * @param {Tile} value
 * @returns {Path[]}
 */
function leavesOf(value) {
  if (value === null || typeof value === "boolean" || WORDS.includes(value)) return [];
  if (typeof value !== "object") return [[]];
  const members = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
  return members.filter(([key]) => !UNEDITED.includes(String(key)))
    .flatMap(([key, inner]) => leavesOf(inner).map((path) => [key, ...path]));
}

/** @param {Path} leaf */
function labelOf(leaf) {
  const wordFor = (/** @type {string | number} */ key) =>
    (typeof key === "number" ? key + 1 : Object.hasOwn(LABELS, key) ? LABELS[key] : key);
  const words = leaf.map(wordFor).join(" ").trim() || "health";
  return words[0].toUpperCase() + words.slice(1);
}

/** The brush, if it paints a tile that is in the rules or can be put there. */
function tileBrush() {
  const draft = paintableDraft();
  if (!draft || !brush || "end" in brush || brush.cell === null) return null;
  const tile = brush.kind ? brush.kind.tile : draft.rules.tiles?.[brush.cell];
  return tile === undefined ? null : { ...brush, cell: brush.cell, tile, draft };
}

/**
 * @param {TileBrush & { cell: string }} chosen
 * @param {Path[]} leaves
 */
function tileFields({ cell, kind }, leaves) {
  const completed = kind && ((/** @type {string} */ text) => withKinds(text, [[cell, kind]]));
  return leaves.flatMap((leaf) => fieldFor(
    { path: ["tiles", cell, ...leaf], label: labelOf(leaf), completed },
    leaf[0] === "enter" || leaf[0] === "leave" ? "text" : "number"));
}

function drawTile() {
  if (!current.layout) return;
  const chosen = tileBrush();
  const leaves = chosen ? leavesOf(chosen.tile) : [];
  const isPortal = traitsOf(chosen?.tile).is === "portal";
  byId("tile").hidden = !leaves.length && !isPortal;
  byId("tile-heading").textContent = chosen && `Every ${chosen.cell}: ${roleOf(chosen.tile)}`;
  refill(byId("tile-fields"), writeValue([chosen?.cell, leaves]),
    () => (chosen ? tileFields(chosen, leaves) : []));
  showValues();
}

function drawHero() {
  if (!current.rules) return;
  const items = isObject(current.rules.hero) ? Object.keys(current.rules.hero) : [];
  byId("hero").hidden = !items.length;
  refill(byId("hero-fields"), writeValue(items), () => items.flatMap((item) =>
    fieldFor({ path: ["hero", item], label: labelOf([item]) }, "number")));
}

/** A second tile like the brush's, which can then have numbers of its own. */
function copyTile() {
  const chosen = tileBrush();
  if (!chosen) return;
  const draft = withTile(chosen.draft, chosen);
  const name = namer(draft)();
  change({ text: setRule(draft.text, ["tiles", name], chosen.tile) });
  choose(name);
}

export function startTileForm() {
  on("level", drawHero);
  on("layout", drawTile);
  brushEvents.addEventListener("change", drawTile);
  byId("copy-tile").onclick = copyTile;
}
