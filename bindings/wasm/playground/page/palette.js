// The brushes: numbers for a plain grid, and for any other the ready kinds and its own tiles.

import { KINDS, roleOf } from "../kinds.js";
import { writeValue } from "../rules.js";
import { byId, make, press, refill, showError, typed } from "./dom.js";
import { asMap, brushFor, change, namer, paintableDraft, paintableNames } from "./edits.js";
import { on } from "./store.js";
import { lookOf, swatchOf, tileOf, wholeNumber } from "./tiles.js";

/** @import { Brush, Draft, TileBrush } from "./edits.js" */
/** @import { Look } from "./tiles.js" */
/** @typedef {{ brush: Brush, look: Look, caption?: string }} Choice */

const NUMBERS = ["-10", "-5", "-1", "0", "1", "5", "10", null];
const MOST_BRUSHES = 100;

/** @type {Choice[]} */
const ENDS = [
  { brush: { end: "start" }, look: { label: "S", tone: "end", meaning: "start" } },
  { brush: { end: "goal" }, look: { label: "G", tone: "end", meaning: "goal" } },
];

const palette = byId("brushes");
const custom = typed("custom", HTMLInputElement);

/** @type {Choice[]} */
let choices = [];

/** The label of the brush in use, or null for the field of any number. @type {string | null} */
let chosen = "none so far";

/** @type {Brush | null} */
export let brush = null;

/** Tells of a change to `brush`. */
export const brushEvents = new EventTarget();

/**
 * Each kind has its place whether or not the level has it yet, so painting moves no brush.
 * @param {Draft} draft
 * @returns {TileBrush[]}
 */
function tileBrushes(draft) {
  const newName = namer(draft);
  const ready = KINDS.map((kind) => brushFor(draft, kind, newName));
  const own = paintableNames(draft).filter((name) => !ready.some(({ cell }) => cell === name));
  return [...ready, ...own.slice(0, MOST_BRUSHES).map((cell) => ({ cell }))];
}

/**
 * @param {Draft} draft
 * @returns {Choice[]}
 */
function choicesFor(draft) {
  const { board, rules } = draft;
  if (!rules.tiles && board.form === "numbers") {
    const lookFor = (/** @type {string?} */ cell) => lookOf(cell, tileOf(cell), rules);
    return [...NUMBERS.map((cell) => ({ brush: { cell }, look: lookFor(cell) })), ...ENDS];
  }
  return tileBrushes(draft).map(({ cell, kind }) => {
    const tile = kind ? kind.tile : tileOf(cell, rules.tiles);
    const look = lookOf(cell, tile, { tiles: {} });
    return { brush: { cell, kind }, look, caption: roleOf(tile) };
  });
}

/** @param {string} name */
export function brushNamed(name) {
  return choices.find(({ look }) => look.label === name)?.brush;
}

/** @param {string | null} label */
export function choose(label) {
  const index = choices.findIndex(({ look }) => look.label === label);
  const number = label === null ? wholeNumber(custom.value) : null;
  const meaning = number === null ? "" : lookOf(number, BigInt(number), {}).meaning;
  chosen = label;
  brush = choices[index]?.brush ?? (number === null ? null : { cell: number });
  press(palette, palette.children[index]);
  custom.classList.toggle("chosen", label === null);
  byId("brush-meaning").textContent = choices[index]?.look.meaning ?? meaning;
  showError("custom", !brush && custom.value ? "A cell is a whole number, such as -7." : "");
  brushEvents.dispatchEvent(new Event("change"));
}

/** @param {Choice} choice */
function buttonFor({ look, caption }) {
  const ariaLabel = `${look.label} ${caption ?? look.meaning}`.trim();
  const onclick = () => choose(look.label);
  return make("button", { type: "button", title: look.meaning, ariaLabel, onclick },
    swatchOf(look), ...(caption ? [make("span", { className: "caption" }, caption)] : []));
}

function draw() {
  const draft = paintableDraft();
  if (!draft) return;
  const { board, rules } = draft;
  choices = choicesFor(draft);
  refill(palette, writeValue(choices.map(({ look }) => look)), () => choices.map(buttonFor));
  byId("more-tiles").hidden = choices.at(-1) !== ENDS.at(-1);
  custom.hidden = board.form === "map" || rules.tiles !== undefined && !("default" in rules.tiles);
  const isThere = chosen === null ? !custom.hidden : brushNamed(chosen);
  const first = choices.find(({ look, caption }) => caption === "wall" || look.tone === "harm");
  choose(isThere ? chosen : (first ?? choices[0]).look.label);
}

export function startPalette() {
  on("layout", draw);
  custom.oninput = custom.onclick = () => choose(null);
  byId("more-tiles").onclick = () => {
    const draft = paintableDraft();
    if (draft) change(asMap(draft));
  };
}
