// How a cell looks on the board and among the brushes. Nothing here bears on an answer.

import { cellAt, keyOf, placesWhere } from "../boards.js";
import { roleOf, traitsOf } from "../kinds.js";
import { writeValue } from "../rules.js";
import { make } from "./dom.js";

/** @import { Cell, Place, Rules, Tile } from "../types.js" */
/** @import { Draft } from "./edits.js" */
/** @typedef {{ label: string, tone: string, meaning: string, amount?: number }} Look */

/**
 * The canonical spelling of a whole number, or null.
 * @param {string} text
 */
export function wholeNumber(text) {
  const plain = text.trim().replace("−", "-");
  return /^[-+]?\d+$/.test(plain) ? String(BigInt(plain)) : null;
}

/**
 * What a cell does, or undefined if the rules do not say.
 * @param {Cell} cell
 * @param {Rules["tiles"]} [tiles]
 * @returns {Tile}
 */
export function tileOf(cell, tiles) {
  if (cell === null) return null;
  const tile = !tiles ? "keep" : Object.hasOwn(tiles, cell) ? tiles[cell] : tiles.default;
  if (tile !== "keep") return tile;
  return wholeNumber(cell) === null ? undefined : BigInt(cell);
}

/**
 * @param {unknown} coordinates
 * @returns {Place | null}
 */
export function placeIn(coordinates) {
  if (!Array.isArray(coordinates) || coordinates.some(Array.isArray)) return null;
  const [col, row, floor = 0] = coordinates.map(Number).reverse();
  return { floor, row, col };
}

/**
 * @param {Rules} rules
 * @returns {any[]}
 */
export function overridesOf({ overrides }) {
  return Array.isArray(overrides) ? overrides : [];
}

/**
 * Whether an entry of `overrides` is for that cell alone.
 * @param {any} entry
 * @param {Place} place
 */
export function isFor(entry, place) {
  const at = placeIn(entry?.at);
  return at !== null && keyOf(at) === keyOf(place);
}

/**
 * What the cell at a place does, overrides included.
 * @param {Draft} draft
 * @param {Place} place
 * @returns {Tile}
 */
export function tileAt({ board, rules }, place) {
  const overrides = overridesOf(rules);
  const own = overrides.findLast((entry) => isFor(entry, place));
  if (own) return own.tile;
  const cell = cellAt(board, place) ?? null;
  const shared = overrides.findLast((entry) => entry?.floors?.[0] <= place.floor
    && place.floor <= entry.floors[1] && Object.hasOwn(entry.tiles ?? {}, String(cell)));
  return tileOf(cell, shared?.tiles ?? rules.tiles);
}

/**
 * @param {Record<string, unknown>} traits
 * @param {number} amount
 */
function toneOf({ is, shop, monster, needs, takes, gives, enter, leave, to }, amount) {
  if (monster) return "monster";
  if (needs || takes) return "lock";
  if (is === "start" || is === "goal") return "end";
  if (gives || shop) return "gift";
  if ((is ?? enter ?? leave ?? to) !== undefined && is !== "ignore") return "link";
  return ["harm", "empty", "heal"][Math.sign(amount) + 1];
}

/** @param {Tile} tile */
function meaningOf(tile) {
  const text = writeValue(tile);
  if (text === "0" || typeof tile === "string" && traitsOf(tile).is) return roleOf(tile);
  if (/^-?\d+$/.test(text)) return text[0] === "-" ? `harms ${text.slice(1)}` : `heals ${text}`;
  return text.replace(/[[\]{}"]/g, "").replace(/[:_] ?/g, " ");
}

/**
 * @param {Cell} cell
 * @param {Tile} tile
 * @param {Rules} rules
 * @returns {Look}
 */
export function lookOf(cell, tile, rules) {
  const isPlain = !rules.tiles && tile !== undefined;
  const label = isPlain && /^[1-9]/.test(cell ?? "") ? `+${cell}` : cell ?? "";
  if (tile === undefined) return { label, tone: "unlisted", meaning: "what is this?" };
  if (tile === null) return { label, tone: "wall", meaning: "wall" };
  const traits = traitsOf(tile);
  const amount = Number(writeValue(traits.hp ?? 0)) - Number(writeValue(traits.toll ?? 0)) || 0;
  return { label, tone: toneOf(traits, amount), meaning: meaningOf(tile), amount };
}

/**
 * Text that shrinks to fit its cell.
 * @param {"b" | "i" | "small"} tag
 * @param {string} text
 */
export function fitted(tag, text) {
  const element = make(tag, { className: /^\W*\d+$/.test(text) ? "" : "name" }, text);
  element.style.setProperty("--length", String([...text].length));
  return element;
}

/** @param {Look} look */
export function swatchOf({ label, tone, amount = 0 }) {
  const swatch = make("span", { className: `swatch ${tone}` }, fitted("b", label));
  const isNamed = wholeNumber(label) === null && Number.isSafeInteger(amount) && amount !== 0;
  if (isNamed) swatch.append(fitted("small", `${amount > 0 ? "+" : ""}${amount}`));
  swatch.style.setProperty("--strength", String(Math.min(1, Math.log1p(Math.abs(amount)) / 3.4)));
  return swatch;
}

/**
 * The places of the tiles that are a start, a goal or stairs.
 * @param {Draft} draft
 * @param {string} word
 */
export function placesOf({ board, rules: { tiles = {} } }, word) {
  const names = Object.keys(tiles).filter((name) => traitsOf(tiles[name]).is === word);
  return names.length ? placesWhere(board, (cell) => names.includes(String(cell))) : [];
}

/**
 * The places of the start or the goals, unless tiles mark them.
 * @param {Draft} draft
 * @param {"start" | "goal"} end
 * @returns {Place[]}
 */
export function unmarkedEnds({ board, rules }, end) {
  const given = rules[end];
  if (Array.isArray(given)) return [given, ...given].flatMap((each) => placeIn(each) ?? []);
  const tiles = [...Object.values(rules.tiles ?? {}), ...overridesOf(rules).map((e) => e?.tile)];
  if (tiles.some((tile) => traitsOf(tile).is === end)) return [];
  if (end === "start") return [{ floor: 0, row: 0, col: 0 }];
  const floor = board.floors.length - 1;
  return [{ floor, row: board.floors[floor].length - 1, col: board.floors[floor][0].length - 1 }];
}
