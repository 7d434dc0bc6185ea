// Steps through a play, as dungeon_play gives it.

import { keyOf } from "../../boards.js";
import { traitsOf } from "../../kinds.js";
import { annotate, moveCursor, nameOf, placeOf } from "../board.js";
import { button, make } from "../dom.js";
import { currentDraft } from "../edits.js";
import { tileAt } from "../tiles.js";

/** @import { Place, Row } from "../../types.js" */
/** @import { Overlay } from "../board.js" */

const STEP_MS = 450;
const LONGEST_PLAY_MS = 25_000;

/** @type {Record<string, string>} */
const MOVES = {
  R: "Right to", D: "Down to", L: "Left to", U: "Up to", T: "Through to",
  7: "Up and left to", 9: "Up and right to", 1: "Down and left to", 3: "Down and right to",
};

/**
 * Says what a purchase has taken and given, from the inventories before and after it.
 * @param {Row} step
 * @param {Row} before
 */
function purchaseOf(step, before) {
  const [had, has] = [before, step].map((row) => JSON.parse(String(row.hero)));
  const changes = (/** @type {number} */ sign) => Object.keys(has)
    .filter((name) => sign * (has[name] - had[name]) > 0)
    .map((name) => `${sign * (has[name] - had[name])} ${name}`);
  const health = Number(step.value) ? [`${Math.abs(Number(step.value))} health`] : [];
  const goods = [...changes(1), ...Number(step.value) > 0 ? health : []];
  const price = [...changes(-1), ...Number(step.value) < 0 ? health : []];
  return `Buys ${goods.join(" and ") || "nothing"} for ${price.join(" and ") || "free"} at`;
}

/**
 * @param {Row} step
 * @param {Row} before
 */
function sentenceOf(step, before) {
  const move = step.move === null ? "Enters" : MOVES[step.move] ?? purchaseOf(step, before);
  const tile = step.tile ? ` (${step.tile})` : "";
  const held = step.hero === "{}" ? "" : ` Holds ${String(step.hero).replace(/[{}"]/g, "")}.`;
  return `${move} ${nameOf(placeOf(step))}${tile}: health ${step.hp_before} → ${step.hp_after}.`
    + held.replaceAll(":", " ").replaceAll(",", ", ");
}

/**
 * Whether nothing is left of the tile once the hero has entered it.
 * @param {Place} place
 */
function isUsedUp(place) {
  const draft = currentDraft();
  if (!draft) return false;
  const { is, shop, toll, enter, leave, to, hp = 0, ...others } = traitsOf(tileAt(draft, place));
  const lasts = (is ?? shop ?? toll ?? enter ?? leave ?? to) !== undefined;
  if (lasts || draft.rules.terrain && hp < 0) return false;
  return String(hp) !== "0" || Object.keys(others).length > 0;
}

/**
 * @param {Row[]} steps
 * @param {number} now
 * @returns {Overlay}
 */
function marksOf(steps, now) {
  const keys = steps.map((step) => keyOf(placeOf(step)));
  const [route, entered] = [new Set(keys), new Set(keys.slice(0, now + 1))];
  const health = steps[now].hp_after;
  return (place) => {
    const key = keyOf(place);
    if (!route.has(key)) return undefined;
    if (!entered.has(key)) return { style: "route", words: "on the route" };
    const isSpent = now > 0 && isUsedUp(place);
    const style = `route walked${isSpent ? " spent" : ""}`;
    if (key !== keys[now]) return { style, words: isSpent ? "used up" : "on the route" };
    const words = `the hero, with ${health} health`;
    return { style: `${style} hero`, badge: `♥${health}`, words };
  };
}

/**
 * A button that advances the slider until its end, or until the view is gone.
 * @param {HTMLInputElement} slider
 * @param {(step: number) => void} go
 */
function playButton(slider, go) {
  const last = Number(slider.max);
  let timer = 0;
  const pause = () => {
    clearInterval(timer);
    control.textContent = "Play";
  };
  const advance = () => {
    if (slider.isConnected) go(slider.valueAsNumber + 1);
    if (!slider.isConnected || slider.valueAsNumber === last) pause();
  };
  const control = button("Play", () => {
    if (control.textContent === "Pause") return pause();
    if (slider.valueAsNumber === last) go(0);
    control.textContent = "Pause";
    timer = setInterval(advance, Math.max(40, Math.min(STEP_MS, LONGEST_PLAY_MS / last)));
  });
  return control;
}

/**
 * @param {Row[]} steps
 * @param {{ step: number }} at the step to begin at, which is kept up to date
 * @param {Overlay} [others] marks that stay while the hero is elsewhere
 */
export function stepper(steps, at, others) {
  const last = steps.length - 1;
  const slider = make("input", { type: "range", max: String(last), ariaLabel: "Step" });
  const words = make("p", { id: "step", role: "status" });
  const show = () => {
    const now = at.step = slider.valueAsNumber;
    const sentence = sentenceOf(steps[now], steps[now - 1]);
    const marks = marksOf(steps, now);
    words.replaceChildren(make("b", {}, `Step ${now} of ${last}. `), sentence);
    annotate((place) =>
      (keyOf(place) !== keyOf(placeOf(steps[now])) && others?.(place)) || marks(place));
  };
  const go = (/** @type {number} */ step) => {
    slider.valueAsNumber = step;
    moveCursor(placeOf(steps[slider.valueAsNumber]));
    show();
  };
  slider.addEventListener("input", () => go(slider.valueAsNumber));
  const back = button("Back", () => go(slider.valueAsNumber - 1));
  const next = button("Next", () => go(slider.valueAsNumber + 1));
  const play = playButton(slider, go);
  slider.valueAsNumber = at.step;
  show();
  const controls = make("div", { className: "bar stepper" }, back, next, play, slider);
  return { nodes: [controls, words], play };
}
