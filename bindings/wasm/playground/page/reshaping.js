// Adds and removes rows, columns and floors.

import { cellAt, placesWhere } from "../boards.js";
import { DOWN, FLOOR, UP, WORDS } from "../kinds.js";
import { ruleAt, setRule } from "../rules.js";
import { cursor, moveCursor, onDirection } from "./board.js";
import { byId, tell } from "./dom.js";
import { asMap, brushFor, change, paintableDraft, withPaint, withText, withTile } from "./edits.js";
import { overridesOf, placeIn, placesOf, unmarkedEnds } from "./tiles.js";

/** @import { Cell, Path, Rules } from "../types.js" */
/** @import { Draft } from "./edits.js" */

/**
 * The draft with one floor of a new size, or with a new floor. New cells do nothing.
 * @param {Draft} draft
 * @param {number} floor
 * @param {number} height
 * @param {number} width
 * @returns {Draft}
 */
function withSize(draft, floor, height, width) {
  const brush = brushFor(draft, FLOOR);
  const rows = Array.from({ length: height }, (_, row) => {
    const cells = draft.board.floors[floor]?.[row] ?? [];
    return Array.from({ length: width }, (_, col) => (col in cells ? cells[col] : brush.cell));
  });
  const floors = draft.board.floors.toSpliced(floor, 1, rows);
  const usesBrush = rows.some((row) => row.includes(brush.cell));
  return { ...(usesBrush ? withTile(draft, brush) : draft), board: { ...draft.board, floors } };
}

/**
 * Adds or removes rows at the bottom and columns at the right. A start, a goal or stairs that are
 * cut off move in, if there is room.
 * @param {number} moreRows
 * @param {number} moreCols
 */
function resize(moreRows, moreCols) {
  const draft = paintableDraft();
  if (!draft) return;
  const rows = draft.board.floors[cursor.floor];
  const [height, width] = [rows.length + moreRows, rows[0].length + moreCols];
  if (!height || !width) return;
  let resized = withSize(draft, cursor.floor, height, width);
  for (const place of WORDS.flatMap((word) => placesOf(draft, word))) {
    const inside = { ...place, row: place.row + moreRows, col: place.col + moreCols };
    const isCut = cellAt(resized.board, place) === undefined;
    if (isCut && cellAt(resized.board, inside) === brushFor(draft, FLOOR).cell) {
      resized = withPaint(resized, inside, { cell: cellAt(draft.board, place) ?? null });
    }
  }
  change(resized);
}

/**
 * Where the rules hold coordinates.
 * @param {Rules} rules
 * @returns {Path[]}
 */
function pathsOfPlaces(rules) {
  const goals = Array.isArray(rules.goal) ? rules.goal.map((_, i) => ["goal", i]) : [];
  const overrides = overridesOf(rules)
    .flatMap((_, i) => [["overrides", i, "at"], ["overrides", i, "tile", "to"]]);
  const links = Object.keys(rules.tiles ?? {}).map((name) => ["tiles", name, "to"]);
  return [["start"], ["goal"], ...goals, ...overrides, ...links]
    .filter((path) => placeIn(ruleAt(rules, path)));
}

/**
 * The draft with each place in its rules written with its floor, which `renumber` may change.
 * @param {Draft} draft
 * @param {(floor: number) => number} [renumber]
 */
function withFloorsNamed(draft, renumber = (floor) => floor) {
  return withText(draft, pathsOfPlaces(draft.rules).reduce((text, path) => {
    const place = placeIn(ruleAt(draft.rules, path));
    return place ? setRule(text, path, [renumber(place.floor), place.row, place.col]) : text;
  }, draft.text));
}

/**
 * The stairs up of a floor. If it has none, it gets some on its last empty cell.
 * @param {Draft} draft
 * @param {number} floor
 */
function withStairs(draft, floor) {
  const isHere = (/** @type {{ floor: number }} */ place) => place.floor === floor;
  const stairs = placesOf(draft, "next_floor").filter(isHere);
  if (stairs.length) return { draft, stairs };
  const ends = [...unmarkedEnds(draft, "start"), ...unmarkedEnds(draft, "goal")].filter(isHere);
  const { cell } = brushFor(draft, FLOOR);
  const free = placesWhere(draft.board, (/** @type {Cell} */ each) => each === cell).filter(isHere)
    .findLast(({ row, col }) => !ends.some((end) => end.row === row && end.col === col));
  if (!free) return { draft, stairs };
  return { draft: withPaint(draft, free, brushFor(draft, UP)), stairs: [free] };
}

/** A new floor goes on top, with stairs to the one below. */
function addFloor() {
  const plain = paintableDraft();
  if (!plain) return;
  const floor = plain.board.floors.length;
  const below = plain.board.floors[floor - 1];
  const { draft, stairs } = withStairs(withFloorsNamed(asMap(plain)), floor - 1);
  if (!stairs.length) return tell("The top floor has no empty cell for the stairs. Add a row.");
  const raised = withSize(draft, floor, below.length, below[0].length);
  const down = brushFor(raised, DOWN);
  change(stairs.reduce((rest, place) => withPaint(rest, { ...place, floor }, down), raised));
  moveCursor({ ...stairs[0], floor });
}

function removeFloor() {
  const draft = paintableDraft();
  const { floor } = cursor;
  if (!draft) return;
  const { board, rules } = draft;
  if (board.floors.length === 1) return tell("A level needs one floor.");
  const named = pathsOfPlaces(rules).find((path) => placeIn(ruleAt(rules, path))?.floor === floor);
  const isCounted = floor < board.floors.length - 1 && overridesOf(rules).some((e) => e?.floors);
  if (named || isCounted) {
    return tell(`The rule ${named?.[0] ?? "overrides"} refers to this floor. Change that first.`);
  }
  const lowered = withFloorsNamed(draft, (other) => (other > floor ? other - 1 : other));
  change({ ...lowered, board: { ...board, floors: board.floors.toSpliced(floor, 1) } });
}

export function startReshaping() {
  onDirection("resize", resize);
  byId("add-floor").onclick = addFloor;
  byId("remove-floor").onclick = removeFloor;
}
