// Asks what the names in a level mean. A guess counts only once the user has accepted it.

import { FLOOR, KINDS, roleOf, withKinds } from "../kinds.js";
import { setRule, writeValue } from "../rules.js";
import { button, byId, make, refill, typed } from "./dom.js";
import { change } from "./edits.js";
import { current, on } from "./store.js";

/** @import { Kind, Question } from "../types.js" */

const MOST_SHOWN = 30;

/** @type {Record<string, string>} */
const BLANKS = { "": "an empty cell", " ": "a space" };

/** @param {Question} question */
export function subjectOf({ name }) {
  return Object.hasOwn(BLANKS, name) ? BLANKS[name] : name;
}

/** @param {{ name: string, guess: Kind | null }[]} answers */
function settle(answers) {
  const { rules, level } = current;
  if (!rules) return;
  // Maps are drawn to be walked freely, unless the rules already say otherwise.
  const isFirst = !rules.tiles && rules.moves === undefined;
  const start = isFirst ? setRule(level.rules, ["moves"], "any") : level.rules;
  change({ text: withKinds(start, answers.flatMap(({ name, guess }) =>
    (guess ? [[name, guess]] : []))) });
}

/** @param {Question} question */
function rowFor(question) {
  const { name, guess } = question;
  const options = KINDS.map((kind) => make("option", {}, roleOf(kind.tile)));
  const menu = make("select", { ariaLabel: `What is ${subjectOf(question)}?` },
    make("option", {}, guess ? "other…" : "choose…"), ...options);
  menu.onchange = () => settle([{ name, guess: KINDS[menu.selectedIndex - 1] }]);
  const words = typeof guess?.tile === "number" && guess.letter === name && /\d/.test(name)
    ? `health ${name}` : guess && roleOf(guess.tile);
  const accept = guess ? button(`${words}?`, () => settle([question])) : make("span", {});
  return [make("code", {}, subjectOf(question)), accept, menu];
}

function draw() {
  if (!current.layout) return;
  const { questions } = current.layout;
  const shown = questions.slice(0, MOST_SHOWN);
  byId("questions").hidden = !questions.length;
  typed("accept-guesses", HTMLButtonElement).disabled = !questions.some(({ guess }) => guess);
  refill(byId("question-list"), writeValue(shown), () => shown.flatMap(rowFor));
}

export function startQuestions() {
  const open = () => current.layout?.questions ?? [];
  on("layout", draw);
  byId("accept-guesses").onclick = () => settle(open());
  byId("all-floor").onclick = () => settle(open().map(({ name }) => ({ name, guess: FLOOR })));
}
