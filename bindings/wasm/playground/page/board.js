// Draws the cells. A large floor is seen through a window that follows the cursor.

import { button, byId, make, press } from "./dom.js";
import { currentDraft } from "./edits.js";
import { current, on } from "./store.js";
import { keyOf, keysOfEnd, lookOf, swatchOf } from "./tiles.js";

/** @import { Place, Row } from "../types.js" */
/** @import { Draft } from "./edits.js" */
/** @typedef {{ style?: string, badge?: string, words?: string }} Mark */
/** @typedef {(place: Place) => Mark | undefined} Overlay */

const SMALLEST_CELL_PX = 28;
const MOST_ROWS = 16;

const grid = byId("board");

/** @type {Place} */
export let cursor = { floor: 0, row: 0, col: 0 };

const view = { top: 0, left: 0, rows: 0, cols: 0 };

/** @type {Overlay | null} */
let overlay = null;

/**
 * @param {Row} row of a query
 * @returns {Place}
 */
export function placeOf({ floor, row, col }) {
  return { floor: Number(floor ?? 0), row: Number(row), col: Number(col) };
}

/** @param {Place} place */
export function nameOf({ floor, row, col }) {
  const hasFloors = floor > 0 || (currentDraft()?.board.floors.length ?? 1) > 1;
  return `${hasFloors ? `floor ${floor}, ` : ""}row ${row}, col ${col}`;
}

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/** @param {Draft} draft */
function frameCursor({ board: { floors } }) {
  const floor = clamp(cursor.floor, 0, floors.length - 1);
  const [rows, cols] = [floors[floor].length, floors[floor][0].length];
  cursor = { floor, row: clamp(cursor.row, 0, rows - 1), col: clamp(cursor.col, 0, cols - 1) };
  view.rows = Math.min(rows, MOST_ROWS);
  view.cols = clamp(Math.floor(byId("stage").clientWidth / SMALLEST_CELL_PX), 1, cols);
  view.top = clamp(clamp(view.top, cursor.row - view.rows + 1, cursor.row), 0, rows - view.rows);
  view.left = clamp(clamp(view.left, cursor.col - view.cols + 1, cursor.col), 0, cols - view.cols);
  const isWhole = view.rows === rows && view.cols === cols;
  byId("pan").hidden = isWhole;
  byId("size").textContent = `${rows} × ${cols}`;
  byId("window").textContent = `Rows ${view.top}–${view.top + view.rows - 1},`
    + ` cols ${view.left}–${view.left + view.cols - 1}`;
}

/**
 * @param {Draft} draft
 * @param {Place} place
 * @param {Record<string, string[]>} ends the keys of the start and the goals
 */
function cellAt({ board, rules }, place, ends) {
  const key = keyOf(place);
  const look = lookOf(board.floors[place.floor][place.row][place.col], rules.tiles);
  const mark = overlay?.(place) ?? {};
  const roles = Object.keys(ends).filter((end) => ends[end].includes(key));
  const words = [rules.tiles && look.label, look.meaning, ...roles, mark.words].filter(Boolean);
  const title = `${nameOf(place)}: ${words.join("; ")}`;
  const cell = Object.assign(swatchOf(look), { id: `cell-${key}`, role: "gridcell", title });
  cell.ariaLabel = title;
  cell.className += ` ${roles.join(" ")} ${mark.style ?? ""}`;
  cell.classList.toggle("cursor", key === keyOf(cursor));
  if (mark.badge) cell.append(make("i", {}, mark.badge));
  return cell;
}

/** @param {Draft} draft */
function drawCells(draft) {
  const ends = { start: keysOfEnd(draft, "start"), goal: keysOfEnd(draft, "goal") };
  const rowAt = (/** @type {number} */ row) => Array.from({ length: view.cols }, (_, i) =>
    cellAt(draft, { floor: cursor.floor, row, col: view.left + i }, ends));
  grid.style.setProperty("--cols", String(view.cols));
  grid.style.setProperty("--rows", String(view.rows));
  grid.replaceChildren(...Array.from({ length: view.rows }, (_, i) =>
    make("div", { role: "row" }, ...rowAt(view.top + i))));
  grid.setAttribute("aria-activedescendant", `cell-${keyOf(cursor)}`);
}

/** @param {number} count */
function drawFloors(count) {
  const floors = byId("floors");
  const shown = count > 1 ? Math.min(count, 200) : 0;
  if (floors.childElementCount !== shown) {
    floors.replaceChildren(...Array.from({ length: shown }, (_, floor) =>
      button(`Floor ${floor}`, () => moveCursor({ ...cursor, floor }))));
  }
  press(floors, floors.children[cursor.floor]);
}

function draw() {
  grid.ariaBusy = String(!current.layout);
  if (!current.layout) return;
  const draft = currentDraft();
  byId("editor").dataset.form = draft?.board.form ?? "none";
  if (!draft) return grid.replaceChildren();
  frameCursor(draft);
  drawFloors(draft.board.floors.length);
  drawCells(draft);
}

/** @param {Place} place */
export function moveCursor(place) {
  cursor = place;
  draw();
}

/** @param {Overlay | null} marks what a view has to say about each cell */
export function annotate(marks) {
  overlay = marks;
  for (const badge of grid.querySelectorAll("i")) badge.remove();
  if (marks) draw();
}

/**
 * The cell under a pointer.
 * @param {PointerEvent} event
 * @returns {Place | null}
 */
export function placeAt({ clientX, clientY }) {
  const box = grid.getBoundingClientRect();
  const [down, across] = [(clientY - box.top) / box.height, (clientX - box.left) / box.width];
  if (Math.min(down, across) < 0 || Math.max(down, across) >= 1) return null;
  const row = view.top + Math.floor(down * view.rows);
  return { floor: cursor.floor, row, col: view.left + Math.floor(across * view.cols) };
}

/**
 * Moves the window by its own size.
 * @param {number} down
 * @param {number} across
 */
export function pan(down, across) {
  view.top += down * view.rows;
  view.left += across * view.cols;
  moveCursor({ ...cursor, row: view.top, col: view.left });
}

export function startBoard() {
  on("layout", draw);
  addEventListener("resize", draw);
}
