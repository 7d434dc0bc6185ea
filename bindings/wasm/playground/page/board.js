// Draws the cells. A large floor is seen through a window that follows the cursor.

import { cellAt, keyOf } from "../boards.js";
import { button, byId, make, press, refill } from "./dom.js";
import { currentDraft } from "./edits.js";
import { current, on } from "./store.js";
import { fitted, lookOf, swatchOf, tileAt, unmarkedEnds } from "./tiles.js";

/** @import { Cell, Place, Row } from "../types.js" */
/** @import { Draft } from "./edits.js" */
/** @typedef {{ style?: string, badge?: string, words?: string }} Mark */
/** @typedef {(place: Place) => Mark | undefined} Overlay */

const SMALLEST_CELL_PX = 28;
const LARGEST_CELL_PX = 84;
const DIGIT_PX = 6;
const MOST_ROWS = 16;
const MOST_FLOORS = 200;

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

/**
 * The side of a cell in which the longest number of a floor can be read.
 * @param {Cell[][]} rows
 */
function leastSide(rows) {
  let longest = 0;
  for (const row of rows) for (const cell of row) longest = Math.max(longest, cell?.length ?? 0);
  return clamp((longest + 2) * DIGIT_PX, SMALLEST_CELL_PX, LARGEST_CELL_PX);
}

/** @param {Draft} draft */
function frameCursor({ board: { form, floors } }) {
  const floor = clamp(cursor.floor, 0, floors.length - 1);
  const [rows, cols] = [floors[floor].length, floors[floor][0].length];
  const side = form === "numbers" ? leastSide(floors[floor]) : SMALLEST_CELL_PX;
  cursor = { floor, row: clamp(cursor.row, 0, rows - 1), col: clamp(cursor.col, 0, cols - 1) };
  view.rows = Math.min(rows, MOST_ROWS);
  view.cols = clamp(Math.floor(byId("stage").clientWidth / side), 1, cols);
  view.top = clamp(clamp(view.top, cursor.row - view.rows + 1, cursor.row), 0, rows - view.rows);
  view.left = clamp(clamp(view.left, cursor.col - view.cols + 1, cursor.col), 0, cols - view.cols);
  grid.style.setProperty("--least", `${side}px`);
  byId("pan").hidden = view.rows === rows && view.cols === cols;
  byId("size").textContent = `${rows} × ${cols}`;
  byId("window").textContent = `Rows ${view.top}–${view.top + view.rows - 1},`
    + ` cols ${view.left}–${view.left + view.cols - 1}`;
}

/**
 * @param {Draft} draft
 * @param {Place} place
 * @param {Record<string, string[]>} ends the keys of the start and the goals
 */
function cellFor(draft, place, ends) {
  const key = keyOf(place);
  const look = lookOf(cellAt(draft.board, place) ?? null, tileAt(draft, place), draft.rules);
  const mark = overlay?.(place) ?? {};
  const roles = Object.keys(ends).filter((end) => ends[end].includes(key));
  const name = draft.board.form !== "numbers" || draft.rules.tiles ? look.label : "";
  const words = [name, look.meaning, ...roles, mark.words].filter(Boolean);
  const title = `${nameOf(place)}: ${words.join("; ")}`;
  const cell = Object.assign(swatchOf(look), { id: `cell-${key}`, role: "gridcell", title });
  cell.ariaLabel = title;
  cell.className += ` ${roles.join(" ")} ${mark.style ?? ""}`;
  cell.classList.toggle("cursor", key === keyOf(cursor));
  if (mark.badge) cell.append(fitted("i", mark.badge));
  return cell;
}

/** @param {Draft} draft */
function drawCells(draft) {
  const keysOf = (/** @type {"start" | "goal"} */ end) =>
    (current.layout?.questions.length ? [] : unmarkedEnds(draft, end).map(keyOf));
  const ends = { start: keysOf("start"), goal: keysOf("goal") };
  const rowAt = (/** @type {number} */ row) => Array.from({ length: view.cols }, (_, i) =>
    cellFor(draft, { floor: cursor.floor, row, col: view.left + i }, ends));
  grid.style.setProperty("--cols", String(view.cols));
  grid.style.setProperty("--rows", String(view.rows));
  grid.replaceChildren(...Array.from({ length: view.rows }, (_, i) =>
    make("div", { role: "row" }, ...rowAt(view.top + i))));
  grid.setAttribute("aria-activedescendant", `cell-${keyOf(cursor)}`);
}

/** @param {number} count */
function drawFloors(count) {
  const floors = byId("floors");
  const length = count > 1 ? Math.min(count, MOST_FLOORS) : 0;
  refill(floors, String(length), () => Array.from({ length }, (_, floor) =>
    button(`Floor ${floor}`, () => moveCursor({ ...cursor, floor }))));
  const chosen = floors.children[cursor.floor];
  press(floors, chosen);
  if (!(chosen instanceof HTMLElement)) return;
  const end = chosen.offsetLeft + chosen.offsetWidth - floors.clientWidth;
  floors.scrollLeft = clamp(floors.scrollLeft, end, chosen.offsetLeft);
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
  if (!marks && !overlay) return;
  overlay = marks;
  for (const badge of grid.querySelectorAll("i")) badge.remove();
  draw();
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
 * Wires the buttons of a group, which give a direction as `data-by="rows cols"`.
 * @param {string} id
 * @param {(rows: number, cols: number) => void} act
 */
export function onDirection(id, act) {
  for (const control of byId(id).querySelectorAll("button")) {
    const by = control.dataset.by?.split(" ").map(Number);
    if (by) control.onclick = () => act(by[0], by[1]);
  }
}

/**
 * Moves the window by its own size.
 * @param {number} down
 * @param {number} across
 */
function pan(down, across) {
  view.top += down * view.rows;
  view.left += across * view.cols;
  moveCursor({ ...cursor, row: view.top, col: view.left });
}

export function startBoard() {
  on("layout", draw);
  addEventListener("resize", draw);
  onDirection("pan", pan);
}
