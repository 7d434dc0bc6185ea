// Guesses a rule `tiles` from what stands in a level, for the user to correct.

import { GUESSED, writeRules } from "../rules.js";
import { rows } from "./sqlite.js";

/** @import { Members, Row, Rules } from "../types.js" */

const MOST_TILES = 2000;

/** @type {[pattern: RegExp, tile: string, fits: (count: number, floors: number) => boolean][]} */
const GUESSES = [
  [/^[#█]$|wall|^(collides?|solid)=true$/i, "null", () => true],
  [/^([@S]|[Ss]pawn|[Ss]tart|[Pp]layer|[Hh]ero)$/, '"start"', (count) => count === 1],
  [/^([XG*]|[Ee]xit|[Gg]oal)$/, '"goal"', (count) => count === 1],
  [/^>$/, '"next_floor"', (_, floors) => floors > 1],
  [/^<$/, '"previous_floor"', (_, floors) => floors > 1],
];

/**
 * The kinds of thing in a source, by the name of their level.
 * @param {string} grid
 */
export function kindsByLevel(grid) {
  const kinds = rows(
    `SELECT level, name, names, count(*) AS count, count(row) AS placed, max(floor) AS top,
            count(layer) AS layered, row_number() OVER (PARTITION BY level) AS number
     FROM (SELECT *, row_number() OVER () AS position FROM dungeon_tiles(:grid))
     GROUP BY level, names ORDER BY min(position)`,
    { grid },
  );
  /** @type {Map<string | null, Row[]>} */
  const levels = new Map();
  for (const kind of kinds.filter(({ number }) => Number(number) <= MOST_TILES)) {
    levels.set(kind.level, [...(levels.get(kind.level) ?? []), kind]);
  }
  return levels;
}

/**
 * @param {Row} kind
 * @param {number} floors
 * @param {Members} tiles those so far, of which only one may be the start or the goal
 * @returns {[name: string, tile: string]}
 */
function guessTile(kind, floors, tiles) {
  if (kind.placed === "0") return [String(kind.name), '"ignore"'];
  const taken = [...tiles.values()];
  for (const name of JSON.parse(String(kind.names))) {
    const tile = GUESSES.find(([pattern, , fits]) =>
      pattern.test(name) && fits(Number(kind.count), floors))?.[1];
    if (tile && (tile === "null" || !taken.includes(tile))) return [name, tile];
  }
  const isValue = kind.layered === "0" && /^-?\d+$/.test(String(kind.name));
  return [String(kind.name), isValue ? String(kind.name) : "0"];
}

/**
 * The rules, with a tile for each kind of thing that they do not list.
 * @param {Row[]} kinds
 * @param {Rules} rules
 */
export function withGuessedTiles(kinds, rules) {
  const tiles = new Map(rules.tiles);
  const floors = 1 + Math.max(...kinds.map((kind) => Number(kind.top)));
  for (const kind of kinds) {
    /** @type {string[]} */
    const names = JSON.parse(String(kind.names));
    if (!names.some((name) => tiles.has(name))) tiles.set(...guessTile(kind, floors, tiles));
  }
  if (kinds[0].layered !== "0" && !tiles.has("")) tiles.set("", "0");
  return GUESSED + writeRules({ members: rules.members, tiles });
}
