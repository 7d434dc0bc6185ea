// Turns mouse, touch and keys on the board into edits.

import { cursor, moveCursor, pan, placeAt } from "./board.js";
import { byId } from "./dom.js";
import { currentDraft, emptyCell, paint, resize } from "./edits.js";
import { brush, wholeNumber } from "./palette.js";

/** @import { Place } from "../types.js" */
/** @import { Draft } from "./edits.js" */

/** @type {Record<string, [floor: number, row: number, col: number]>} */
const MOVES = {
  ArrowUp: [0, -1, 0], ArrowDown: [0, 1, 0], ArrowLeft: [0, 0, -1], ArrowRight: [0, 0, 1],
  PageUp: [1, 0, 0], PageDown: [-1, 0, 0],
};

const grid = byId("board");

/** The drag under way. @type {{ last: Place } | null} */
let stroke = null;

/** The number that is being typed into the cell at the cursor. */
let typing = { text: "" };

/** @param {Place} place */
function moveTo(place) {
  typing = { text: "" };
  moveCursor(place);
}

/**
 * Paints up to the pointer, since a quick drag reports only some of the cells that it crosses.
 * @param {PointerEvent} event
 */
function extendStroke(event) {
  const to = placeAt(event);
  if (!stroke || !to || !brush) return;
  const from = stroke.last;
  const length = Math.max(Math.abs(to.row - from.row), Math.abs(to.col - from.col));
  for (let i = 1; i <= length; i++) {
    const row = Math.round(from.row + ((to.row - from.row) * i) / length);
    const col = Math.round(from.col + ((to.col - from.col) * i) / length);
    paint({ ...to, row, col }, brush, stroke);
  }
  stroke.last = to;
}

/** @param {PointerEvent} event */
function startStroke(event) {
  const place = placeAt(event);
  if (!place || event.button !== 0 || !event.isPrimary) return;
  event.preventDefault();
  grid.focus({ preventScroll: true });
  grid.setPointerCapture(event.pointerId);
  stroke = { last: place };
  moveTo(place);
  if (brush) paint(place, brush, stroke);
}

/**
 * The cell that a key stands for, or undefined.
 * @param {string} key
 * @param {Draft} draft
 */
function typedCell(key, draft) {
  if (key === "Delete" || key === "Backspace") {
    typing = { text: "" };
    return emptyCell(draft);
  }
  if (draft.board.form === "map") return draft.rules.tiles?.has(key) ? key : undefined;
  if (!/^[-+\d]$/.test(key)) return key === "#" ? null : undefined;
  typing.text = /\d/.test(key) ? typing.text + key : key;
  return wholeNumber(typing.text) ?? undefined;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const draft = currentDraft();
  if (!draft || event.ctrlKey !== event.altKey || event.metaKey) return;
  if (event.key in MOVES) {
    const [floor, row, col] = MOVES[event.key];
    moveTo({ floor: cursor.floor + floor, row: cursor.row + row, col: cursor.col + col });
  } else if (event.key === " " || event.key === "Enter") {
    // After a number, Enter only ends it.
    if (brush && !typing.text) paint(cursor, brush);
    typing = { text: "" };
  } else {
    const cell = typedCell(event.key, draft);
    if (cell === undefined) return;
    paint(cursor, { cell }, typing);
  }
  event.preventDefault();
}

/**
 * Wires the buttons of a group, which give a direction as `data-by="rows cols"`.
 * @param {string} id
 * @param {(rows: number, cols: number) => void} act
 */
function onDirection(id, act) {
  for (const control of byId(id).querySelectorAll("button")) {
    const [rows, cols] = String(control.dataset.by).split(" ").map(Number);
    control.onclick = () => act(rows, cols);
  }
}

export function startPainting() {
  grid.onpointerdown = startStroke;
  grid.onpointermove = extendStroke;
  grid.addEventListener("lostpointercapture", () => (stroke = null));
  grid.onkeydown = onKey;
  grid.onblur = () => (typing = { text: "" });
  onDirection("pan", pan);
  onDirection("resize", (rows, cols) => resize(cursor.floor, rows, cols));
}
