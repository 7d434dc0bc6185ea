// How a cell looks on the board and among the brushes. Nothing here bears on an answer.

import { make } from "./dom.js";

/** @import { Cell, Members, Place } from "../types.js" */
/** @import { Draft } from "./edits.js" */
/** @typedef {{ label: string, kind: string, meaning: string, amount?: number }} Look */

/**
 * The JSON text of what a cell does.
 * @param {Cell} cell
 * @param {Members | null} tiles
 */
export function tileOf(cell, tiles) {
  if (cell === null || !tiles) return String(cell);
  const json = tiles.get(cell) ?? tiles.get("default");
  return json === '"keep"' && /^-?\d+$/.test(cell) ? cell : json;
}

/**
 * The tile as an object, such as `{is: "start"}`. Its numbers may be rounded.
 * @param {string | undefined} json
 * @returns {Record<string, unknown>}
 */
export function traitsOf(json) {
  const tile = JSON.parse(json ?? "null");
  if (typeof tile === "object") return tile ?? {};
  return Number.isNaN(Number(tile)) ? { is: tile } : { hp: tile };
}

/**
 * @param {Record<string, unknown>} traits
 * @param {number} amount
 */
function kindOf({ is, monster, needs, takes, gives }, amount) {
  if (monster) return "monster";
  if (needs || takes) return "lock";
  if (is) return is === "start" || is === "goal" ? "end" : "link";
  if (gives) return "gift";
  return ["harm", "empty", "heal"][Math.sign(amount) + 1];
}

/** @param {string} json */
function meaningOf(json) {
  if (json === "0") return "floor";
  if (/^-?\d+$/.test(json)) return json[0] === "-" ? `harms ${json.slice(1)}` : `heals ${json}`;
  return json.replace(/[{}"]/g, "").replace(/[:_] ?/g, " ").replace(/, ?/g, ", ");
}

/**
 * @param {Cell} cell
 * @param {Members | null} tiles
 * @returns {Look}
 */
export function lookOf(cell, tiles) {
  const json = tileOf(cell, tiles);
  const label = !tiles && /^[1-9]/.test(cell ?? "") ? `+${cell}` : cell ?? "";
  if (json === undefined) return { label, kind: "unlisted", meaning: "not in tiles" };
  if (json === "null") return { label, kind: "wall", meaning: "wall" };
  const traits = traitsOf(json);
  const amount = Number(traits.hp ?? 0) - Number(traits.toll ?? 0);
  return { label, kind: kindOf(traits, amount), meaning: meaningOf(json), amount };
}

/** @param {Look} look */
export function swatchOf({ label, kind, amount = 0 }) {
  const swatch = make("span", { className: `swatch ${kind}` }, make("b", {}, label));
  swatch.style.setProperty("--strength", String(Math.min(1, Math.log1p(Math.abs(amount)) / 3.4)));
  swatch.style.setProperty("--length", String(Math.min(6, [...label].length)));
  return swatch;
}

/** @param {Place} place */
export function keyOf({ floor, row, col }) {
  return `${floor},${row},${col}`;
}

/**
 * The keys of the start or the goals, unless tiles mark them.
 * @param {Draft} draft
 * @param {"start" | "goal"} end
 * @returns {string[]}
 */
export function keysOfEnd({ board, rules }, end) {
  const given = JSON.parse(rules.members.get(end) ?? "null");
  if (Array.isArray(given)) {
    const places = given.every(Array.isArray) ? given : [given];
    return places.map((place) => (place.length === 2 ? `0,${place}` : `${place}`));
  }
  if ([...(rules.tiles?.values() ?? [])].some((json) => traitsOf(json).is === end)) return [];
  const floor = board.floors.length - 1;
  const rows = board.floors[floor];
  const last = { floor, row: rows.length - 1, col: rows[0].length - 1 };
  return [end === "start" ? "0,0,0" : keyOf(last)];
}
