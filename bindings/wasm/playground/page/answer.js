// Words the row of dungeon_solve.

import { byId, counted } from "./dom.js";
import { inFormWords, showFault } from "./fields.js";
import { subjectOf } from "./questions.js";

/** @import { Question, Row } from "../types.js" */
/** @import { Inquiry } from "./inquiry.js" */

const LONGEST_ROUTE = 60;
const LONGEST_LIST = 24;

/** Links and files from 0.2.0 begin their rules with this if the page guessed the tiles. */
const GUESSED = "// Guessed from the names.";

/** @type {Record<string, string>} */
const HEADLINES = {
  unwinnable: "Cannot be won", unknown: "Not settled", invalid: "Not understood",
};

/** @param {{ status?: string, best?: string, headline: string, reason?: string }} parts */
function show({ status = "", best = "", headline, reason = "" }) {
  byId("answer").dataset.status = status;
  byId("status").textContent = status;
  byId("best").textContent = best;
  byId("best").classList.toggle("long", best.length > 8);
  byId("headline").textContent = headline;
  byId("reason").textContent = reason;
}

/**
 * @param {string} headline
 * @param {string} [reason]
 */
export function showNoAnswer(headline, reason) {
  show({ headline, reason });
  showFault("");
}

/** @param {Question[]} questions */
export function showQuestions(questions) {
  const list = new Intl.ListFormat("en-GB").format(questions.map(subjectOf));
  const subjects = list.length > LONGEST_LIST ? `the ${counted(questions.length, "tile")}` : list;
  show({
    status: "question",
    headline: `What ${questions.length > 1 ? "are" : "is"} ${subjects}?`,
    reason: "The answer depends on it. Say so under the board.",
  });
  showFault("");
}

/**
 * What `best` is a measure of.
 * @param {Row} answer
 * @param {Inquiry} inquiry
 */
function meaningOf({ status }, { rules }) {
  if (!rules) return status === "exact" ? "is the best" : "is the best found";
  const hasHealth = rules.hp !== undefined;
  const where = rules.route === undefined ? "" : " on this route";
  if (status === "exact") return `health ${hasHealth ? "left" : "needed"}${where}`;
  return hasHealth ? "health left, and perhaps more" : "health wins, and perhaps less";
}

/**
 * @param {Row} answer
 * @param {Inquiry} inquiry
 */
export function showAnswer(answer, inquiry) {
  const status = String(answer.status);
  const headline = HEADLINES[status] ?? meaningOf(answer, inquiry);
  // Rules that are one comment say why there are none.
  const excuse = /^\/\/ (.*)$/.exec(inquiry.level.rules)?.[1];
  const complaint = excuse ? `rules: ${excuse}` : String(answer.reason);
  const fault = showFault(status === "invalid" ? complaint : "");
  const isShort = answer.route && answer.route.length <= LONGEST_ROUTE;
  const route = isShort ? ` Route: ${answer.route}` : "";
  const best = answer.best ?? "";
  if (!fault && inquiry.level.rules.startsWith(GUESSED)) {
    const reason = "The tiles are guesses. Correct them in the rules, and delete the first line.";
    return show({ status: "guessed", best, headline: `${headline}?`, reason });
  }
  show({ status, best, headline, reason: fault || inFormWords(String(answer.reason)) + route });
}
