// Steps through the route, as dungeon_play gives it.

import { annotate, moveCursor, nameOf, placeOf } from "../board.js";
import { button, make } from "../dom.js";
import { keyOf } from "../tiles.js";

/** @import { Row } from "../../types.js" */
/** @import { View } from "../solving.js" */

const MOST_STEPS = 20_000;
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
 * @param {Row[]} steps
 * @param {number} now
 */
function markWalk(steps, now) {
  const before = new Set(steps.slice(0, now).map((step) => keyOf(placeOf(step))));
  const route = new Set(steps.map((step) => keyOf(placeOf(step))));
  const badge = String(steps[now].hp_after);
  annotate((place) => {
    const key = keyOf(place);
    if (key === keyOf(placeOf(steps[now]))) {
      return { style: "route hero", badge: `♥${badge}`, words: `the hero, with ${badge} health` };
    }
    const style = before.has(key) ? "route walked" : "route";
    return route.has(key) ? { style, words: "on the route" } : undefined;
  });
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

/** @param {Row[]} steps */
function stepper(steps) {
  const last = steps.length - 1;
  const slider = make("input", { type: "range", max: String(last), value: "0", ariaLabel: "Step" });
  const words = make("p", { id: "step", role: "status" });
  const show = () => {
    const now = slider.valueAsNumber;
    const sentence = sentenceOf(steps[now], steps[now - 1]);
    words.replaceChildren(make("b", {}, `Step ${now} of ${last}. `), sentence);
    markWalk(steps, now);
  };
  const go = (/** @type {number} */ step) => {
    slider.valueAsNumber = step;
    moveCursor(placeOf(steps[slider.valueAsNumber]));
    show();
  };
  slider.addEventListener("input", () => go(slider.valueAsNumber));
  const back = button("Back", () => go(slider.valueAsNumber - 1));
  const next = button("Next", () => go(slider.valueAsNumber + 1));
  show();
  const play = playButton(slider, go);
  return [make("div", { className: "bar stepper" }, back, next, play, slider), words];
}

/** @type {View} */
export async function showWalk(inquiry, answer) {
  // Replaying the route that is known spares a second search.
  const route = answer.route === null ? inquiry.rule("route") : JSON.stringify(answer.route);
  const hp = inquiry.rule("hp") ?? answer.best;
  const steps = route === null || hp === null ? [] : await inquiry.rows(
    `SELECT * FROM dungeon_play(${inquiry.args({ route, hp })}) LIMIT ${MOST_STEPS + 1}`);
  if (!steps.length) return [make("p", { className: "hint" }, "There is no walk to show.")];
  const note = steps.length > MOST_STEPS ? [`Only the first ${MOST_STEPS} steps are shown.`] : [];
  return [...stepper(steps), ...note];
}
