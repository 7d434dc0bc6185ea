// Turns mouse, touch and keys on the board into edits.

import { FLOOR } from "../kinds.js";
import { cursor, moveCursor, placeAt } from "./board.js";
import { byId, showError } from "./dom.js";
import { brushFor, change, endMovedBy, paintableDraft, painted } from "./edits.js";
import { brush, brushNamed } from "./palette.js";
import { commit, current, on } from "./store.js";
import { wholeNumber } from "./tiles.js";

/** @import { Level, Place } from "../types.js" */
/** @import { Brush, Draft } from "./edits.js" */

/** A finger that rests this long paints as it moves on. One that moves sooner scrolls the page. */
const HOLD_MS = 300;

/** @type {Record<string, [floor: number, row: number, col: number]>} */
const MOVES = {
  ArrowUp: [0, -1, 0], ArrowDown: [0, 1, 0], ArrowLeft: [0, 0, -1], ArrowRight: [0, 0, 1],
  PageUp: [1, 0, 0], PageDown: [-1, 0, 0],
};

const grid = byId("board");

/** The drag under way, and the level before it. @type {{ last: Place, base: Draft } | null} */
let stroke = null;

/** A finger that may yet tap, hold or scroll. @type {{ place: Place, timer: number } | null} */
let touch = null;

/** The number that is being typed, and the level before. @type {{ text: string, base: Level }?} */
let typing = null;

/**
 * @param {Place} place
 * @param {Brush | null} chosen
 * @param {unknown} [gesture]
 */
function paint(place, chosen, gesture) {
  const draft = paintableDraft();
  if (!draft || !chosen) return;
  // A start or goal is dragged over the level as it was, and so erases nothing on its way.
  const base = stroke && endMovedBy(stroke.base, chosen) ? stroke.base : draft;
  change(painted(base, place, chosen), gesture);
}

function endTyping() {
  typing = null;
  showError("board", "");
}

/** @param {Place} place */
function startStroke(place) {
  const base = paintableDraft();
  endTyping();
  moveCursor(place);
  stroke = base && { last: place, base };
  paint(place, brush, stroke);
}

/**
 * Paints up to the pointer, since a quick drag reports only some of the cells that it crosses.
 * @param {PointerEvent} event
 */
function extendStroke(event) {
  const to = placeAt(event);
  if (!stroke || !to) return;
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
function onPointerDown(event) {
  const place = placeAt(event);
  if (!event.isPrimary) clearTimeout(touch?.timer);
  if (!place || event.button !== 0 || !event.isPrimary) return;
  event.preventDefault();
  grid.focus({ preventScroll: true });
  grid.setPointerCapture(event.pointerId);
  if (event.pointerType === "mouse") startStroke(place);
  else touch = { place, timer: setTimeout(startStroke, HOLD_MS, place) };
}

/** @param {PointerEvent} event */
function onPointerEnd(event) {
  if (event.type === "pointerup" && touch && !stroke) startStroke(touch.place);
  clearTimeout(touch?.timer);
  stroke = touch = null;
}

/**
 * Text that turns out to be no whole number leaves the cell as it was.
 * @param {string} key
 */
function typeNumber(key) {
  typing ??= { text: "", base: current.level };
  const isRestart = /[-+]/.test(key) && /^[-+]?\d*$/.test(typing.text);
  typing.text = isRestart ? key : typing.text + key;
  const cell = wholeNumber(typing.text);
  if (cell !== null) return paint(cursor, { cell }, typing);
  if (isRestart) return;
  commit(typing.base, { gesture: typing });
  showError("board", `A cell is a whole number, and ${typing.text} is not.`);
}

/**
 * Whether the key is one that the board takes.
 * @param {string} key
 * @param {Draft | null} draft
 */
function takeKey(key, draft) {
  const isMap = draft?.board.form === "map";
  const wasTyping = typing !== null;
  if (!isMap && (/^[-+\d.,]$/.test(key) || wasTyping && /^[^\s#]$/.test(key))) {
    typeNumber(key);
    return true;
  }
  if (key !== "Shift") endTyping();
  if (key in MOVES) {
    const [floor, row, col] = MOVES[key];
    moveCursor({ floor: cursor.floor + floor, row: cursor.row + row, col: cursor.col + col });
  } else if (key === " " || key === "Enter") {
    // After a number, these only end it.
    if (!wasTyping) paint(cursor, brush);
  } else if (key === "Delete" || key === "Backspace") {
    paint(cursor, draft && brushFor(draft, FLOOR));
  } else {
    const named = isMap ? brushNamed(key) : key === "#" && { cell: null };
    if (!named) return false;
    paint(cursor, named);
  }
  return true;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.ctrlKey !== event.altKey || event.metaKey) return endTyping();
  if (takeKey(event.key, paintableDraft())) event.preventDefault();
}

/** Touch events stay with the cell that was first touched, even once a redraw has replaced it. */
function holdPageStill(/** @type {TouchEvent} */ { target }) {
  const hold = (/** @type {Event} */ event) => stroke && event.preventDefault();
  target?.addEventListener("touchmove", hold, { passive: false });
}

export function startPainting() {
  grid.onpointerdown = onPointerDown;
  grid.onpointermove = extendStroke;
  grid.onpointerup = grid.onpointercancel = onPointerEnd;
  grid.addEventListener("touchstart", holdPageStill, { passive: false });
  grid.oncontextmenu = (event) => touch && event.preventDefault();
  grid.onkeydown = onKey;
  grid.onblur = endTyping;
  on("level", () => typing || showError("board", ""));
}
