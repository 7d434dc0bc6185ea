// What is wrong with the level, from dungeon_check, and the plays that end in a soft lock.

import { keyOf } from "../../boards.js";
import { annotate, moveCursor, placeOf } from "../board.js";
import { button, hint, hints, make, messageOf } from "../dom.js";
import { inFormWords } from "../fields.js";
import { stepper } from "./stepper.js";

/** @import { Row } from "../../types.js" */
/** @import { Overlay } from "../board.js" */
/** @import { Inquiry } from "../inquiry.js" */
/** @import { View } from "../solving.js" */

const MOST_FINDINGS = 200;

/** @type {Record<string, [name: string, badge?: string]>} */
const FINDINGS = {
  invalid: ["Not understood"],
  misspelt: ["Misspelt"],
  unwinnable: ["Cannot be won", "✕"],
  soft_lock: ["Soft lock", "!"],
  unreachable: ["Out of reach", "∅"],
  unsettled: ["Not settled"],
};

/**
 * @param {Row[]} findings
 * @returns {Overlay}
 */
function marksOf(findings) {
  const placed = findings.filter(({ row }) => row !== null).reverse();
  const byKey = new Map(placed.map((finding) => [keyOf(placeOf(finding)), String(finding.kind)]));
  return (place) => {
    const [words, badge] = FINDINGS[byKey.get(keyOf(place)) ?? ""] ?? [];
    return badge ? { style: "faulty", badge, words } : undefined;
  };
}

/**
 * A soft lock does not depend on health, so the hero gets as much as the play needs.
 * @param {Inquiry} inquiry
 * @param {Row} finding
 * @param {Overlay} marks
 * @param {HTMLElement} stage
 */
async function playSoftLock(inquiry, { route }, marks, stage) {
  try {
    const args = inquiry.args({ route, hp: null, max_hp: null });
    const steps = await inquiry.rows(`SELECT * FROM dungeon_play(${args})`);
    const { nodes, play } = stepper(steps, { step: 0 }, marks);
    stage.replaceChildren(...nodes, hint("After the last step, no play wins."));
    moveCursor(placeOf(steps[0]));
    play.click();
  } catch (error) {
    stage.replaceChildren(hint(messageOf(error)));
  }
}

/** @param {Row} finding */
function sentenceOf({ kind, message }) {
  const [name] = FINDINGS[String(kind)];
  return make("p", {}, make("b", {}, `${name}. `), inFormWords(String(message)));
}

/** @type {View} */
export async function showCheck(inquiry) {
  const findings = await inquiry.rows(
    `SELECT * FROM dungeon_check(${inquiry.args({ route: null })}) LIMIT ${MOST_FINDINGS}`);
  const notes = hints(
    inquiry.rules?.route !== undefined && "This is about all plays, and not the given route.",
    findings.length === MOST_FINDINGS && `These are the first ${MOST_FINDINGS}.`);
  if (!findings.length) {
    return [make("p", {}, "Nothing is wrong: the level can be won, no move strands the hero, and "
      + "all is in reach."), ...notes];
  }
  const marks = marksOf(findings);
  const stage = make("div", { className: "stack" });
  const controlFor = (/** @type {Row} */ finding) => (finding.route === null
    ? button("Show", () => moveCursor(placeOf(finding)))
    : button("Play it", () => playSoftLock(inquiry, finding, marks, stage)));
  const items = findings.map((finding) =>
    make("li", {}, sentenceOf(finding), ...finding.row === null ? [] : [controlFor(finding)]));
  annotate(marks);
  return [make("ul", { className: "findings" }, ...items), stage, ...notes];
}
