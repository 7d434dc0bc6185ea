// The kinds of tile that the page has ready: as brushes, and as answers to "what is this tile?".

import { addTiles, isObject, movesFreely, readRules, ruleAt, setRule } from "./rules.js";

/** @import { Kind, Tile } from "./types.js" */

export const WORDS = ["start", "goal", "next_floor", "previous_floor", "portal", "ignore"];

/** @type {Record<string, string>} */
const ROLES = {
  next_floor: "stairs up", previous_floor: "stairs down", ignore: "nothing",
  attack: "sword", defence: "shield", defense: "shield",
  R: "ledge →", D: "ledge ↓", L: "ledge ←", U: "ledge ↑",
};

/** @type {(letter: string, move: string) => Kind} */
const ledge = (letter, move) => ({ letter, tile: { enter: move, leave: move }, isFree: true });

/** @type {Kind} */
export const FLOOR = { letter: ".", tile: 0, guess: /^[. ]?$|ground|floor|grass/i };

/** @type {Kind} */
export const UP = { letter: ">", tile: "next_floor", guess: /^>$/, isFree: true };

/** @type {Kind} */
export const DOWN = { letter: "<", tile: "previous_floor", guess: /^<$/, isFree: true };

/**
 * An item is put in `hero`, or a key without its door would be taken for a typing mistake.
 * @type {Kind[]}
 */
export const KINDS = [
  FLOOR,
  { letter: "#", tile: null, guess: /^[#█]$|wall|^(collides?|solid)=true$/i },
  { letter: "@", tile: "start", guess: /^([@S]|[Ss]pawn|[Ss]tart|[Pp]layer|[Hh]ero)$/ },
  { letter: "X", tile: "goal", guess: /^([XG*]|[Ee]xit|[Gg]oal)$/ },
  { letter: "^", tile: -5, guess: /^\^$|trap|spike|thorn/i },
  { letter: "!", tile: 10, guess: /^!$|potion/i },
  { letter: "~", tile: { toll: 1 }, guess: /^~$|lava|swamp/i },
  ...[
    { letter: "m", tile: { monster: { hp: 20, attack: 6, defence: 0 } }, hero: { attack: 10 },
      guess: /^(m|orc)$|monster|enemy/i },
    { letter: "k", tile: { gives: { key: 1 } }, hero: { key: 0 }, guess: /^(k|[Kk]ey)$/ },
    { letter: "D", tile: { takes: { key: 1 } }, hero: { key: 0 }, guess: /^([D+]|[Dd]oor)$/ },
    { letter: "b", tile: { gives: { "boss key": 1 } }, hero: { "boss key": 0 } },
    { letter: "B", tile: { needs: { "boss key": 1 } }, hero: { "boss key": 0 } },
    { letter: "/", tile: { gives: { attack: 5 } }, hero: { attack: 10 }, guess: /sword/i },
    { letter: "]", tile: { gives: { defence: 2 } }, hero: { defence: 0 }, guess: /shield/i },
    { letter: "$", tile: { gives: { gold: 10 } }, hero: { gold: 0 }, guess: /^\$$|gold|coin/i },
    { letter: "%", hero: { gold: 0, attack: 10 }, guess: /shop/i,
      tile: { shop: { stock: 1, price: { gold: 10 },
                      offers: [{ hp: 20 }, { gives: { attack: 2 } }] } } },
    { letter: "O", tile: "portal" },
  ].map((kind) => ({ ...kind, isFree: true })),
  UP,
  DOWN,
  ledge("←", "L"), ledge("↑", "U"), ledge("→", "R"), ledge("↓", "D"),
];

/**
 * The tile as an object, such as `{is: "start"}`.
 * @param {Tile} tile
 * @returns {Record<string, any>}
 */
export function traitsOf(tile) {
  if (isObject(tile)) return tile;
  if (tile === null || tile === undefined) return {};
  return WORDS.includes(tile) ? { is: tile } : { hp: tile };
}

/**
 * What a designer would call the tile.
 * @param {Tile} tile
 * @returns {string}
 */
export function roleOf(tile) {
  if (tile === null) return "wall";
  const { is, shop, monster, takes, needs, gives, enter, leave, to, toll, hp = 0 } = traitsOf(tile);
  const named = (/** @type {string} */ word) => (Object.hasOwn(ROLES, word) ? ROLES[word] : word);
  const itemOf = (/** @type {unknown} */ items) =>
    (isObject(items) ? Object.keys(items)[0] ?? "" : String(items));
  if (is) return named(String(is));
  if (shop || monster) return shop ? "shop" : "monster";
  const item = (takes || needs) && itemOf(takes ?? needs);
  if (item) return /\bkey$/.test(item) ? item.replace(/key$/, "door") : `${item} lock`;
  if (gives) return named(itemOf(gives));
  if (/^[RDLU]$/.test(leave)) return named(leave);
  if ((enter ?? leave ?? to) !== undefined) return "one-way";
  if (toll !== undefined) return "toll";
  return Number(hp) === 0 ? "floor" : Number(hp) > 0 ? "potion" : "trap";
}

/**
 * The rules with all that a tile of that kind depends on.
 * @param {string} text
 * @param {Kind} kind
 */
function withNeedsOf(text, { hero = {}, isFree }) {
  const rules = readRules(text);
  if (isFree && !movesFreely(rules)) text = setRule(text, ["moves"], "any");
  for (const [item, amount] of Object.entries(hero)) {
    const spellings = item === "defence" ? [item, "defense"] : [item];
    const isHeld = spellings.some((each) => ruleAt(rules, ["hero", each]) !== undefined);
    if (!isHeld) text = setRule(text, ["hero", item], amount);
  }
  return text;
}

/**
 * The rules with each name that they lack standing for a tile of its kind.
 * @param {string} text
 * @param {[name: string, kind: Kind][]} named
 */
export function withKinds(text, named) {
  const tiles = readRules(text)?.tiles;
  const added = named.filter(([name]) => tiles?.[name] === undefined);
  const demanding = new Set(added.map(([, kind]) => kind).filter(({ isFree }) => isFree));
  const ready = [...demanding].reduce(withNeedsOf, text);
  return addTiles(ready, added.map(([name, { tile }]) => [name, tile]));
}
