// The brushes: numbers for a plain grid, and the tiles of the rules for any other.

import { byId, make, press, showError, typed } from "./dom.js";
import { currentDraft } from "./edits.js";
import { on } from "./store.js";
import { lookOf, swatchOf } from "./tiles.js";

/** @import { Brush, Draft } from "./edits.js" */
/** @import { Look } from "./tiles.js" */
/** @typedef {{ brush: Brush, look: Look }} Choice */

const NUMBERS = ["-10", "-5", "-1", "0", "1", "5", "10", null];
const MOST_BRUSHES = 100;

const palette = byId("brushes");
const custom = typed("custom", HTMLInputElement);

/** @type {Brush | null} */
export let brush = null;

/** The choices on show, as text to compare. */
let shown = "";

/**
 * The canonical spelling of a whole number, or null.
 * @param {string} text
 */
export function wholeNumber(text) {
  const plain = text.trim().replace("−", "-");
  return /^[-+]?\d+$/.test(plain) ? String(BigInt(plain)) : null;
}

/**
 * @param {Draft} draft
 * @returns {Choice[]}
 */
function choicesFor({ board, rules: { tiles } }) {
  const fits = (/** @type {string} */ name) =>
    (board.form === "map" ? [...name].length === 1 : wholeNumber(name) === name);
  const names = [...(tiles?.keys() ?? [])].filter(fits).slice(0, MOST_BRUSHES);
  const cells = tiles ? [...names, ...(board.form === "numbers" ? [null] : [])] : NUMBERS;
  const choices = cells.map((cell) => ({ brush: { cell }, look: lookOf(cell, tiles) }));
  if (tiles) return choices;
  return [
    ...choices,
    { brush: { end: "start" }, look: { label: "S", kind: "end", meaning: "start" } },
    { brush: { end: "goal" }, look: { label: "G", kind: "end", meaning: "goal" } },
  ];
}

/**
 * @param {Brush | null} chosen
 * @param {Element | null} element
 * @param {string} meaning
 */
function choose(chosen, element, meaning) {
  brush = chosen;
  press(palette, element);
  showError("custom", "");
  byId("brush-meaning").textContent = meaning;
  custom.classList.toggle("chosen", element === custom);
}

/** @param {Choice} choice */
function buttonFor({ brush, look }) {
  const element = make("button", { type: "button", title: look.meaning }, swatchOf(look));
  element.ariaLabel = `${look.label} ${look.meaning}`.trim();
  element.onclick = () => choose(brush, element, look.meaning);
  return element;
}

function chooseCustom() {
  const cell = wholeNumber(custom.value);
  choose(cell === null ? null : { cell }, custom, cell === null ? "" : lookOf(cell, null).meaning);
  if (cell === null && custom.value) showError("custom", "A cell is a whole number, such as -7.");
}

function draw() {
  const draft = currentDraft();
  if (!draft) return;
  const choices = choicesFor(draft);
  if (JSON.stringify(choices) === shown) return;
  shown = JSON.stringify(choices);
  const buttons = choices.map(buttonFor);
  palette.replaceChildren(...buttons);
  custom.hidden = draft.rules.tiles !== null && !draft.rules.tiles.has("default")
    || draft.board.form === "map";
  choose(null, null, "");
  buttons[Math.max(0, choices.findIndex(({ look }) => look.kind === "harm"))]?.click();
}

export function startPalette() {
  on("layout", draw);
  custom.oninput = chooseCustom;
  custom.onclick = chooseCustom;
}
