// Words the row of dungeon_solve, and puts a complaint beside the input that it is about.

import { GUESSED } from "../rules.js";
import { byId, showError } from "./dom.js";

/** @import { Row } from "../types.js" */
/** @import { Inquiry } from "./inquiry.js" */

const LONGEST_ROUTE = 60;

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

/** @param {string} fault */
function showFault(fault) {
  const inRules = fault.startsWith("rules:");
  showError("rules", inRules ? fault : "");
  showError("grid", inRules ? "" : fault);
}

export function clearAnswer() {
  showNoAnswer("Solving…", "");
}

/**
 * @param {string} headline
 * @param {string} reason
 */
export function showNoAnswer(headline, reason) {
  show({ headline, reason });
  showFault("");
}

/**
 * What `best` is a measure of.
 * @param {Row} answer
 * @param {Inquiry} inquiry
 */
function meaningOf({ status }, inquiry) {
  if (!inquiry.layout.rules) return status === "exact" ? "is the best" : "is the best found";
  const where = inquiry.rule("route") ? " on this route" : "";
  if (status === "exact") return `health ${inquiry.rule("hp") ? "left" : "needed"}${where}`;
  return inquiry.rule("hp") ? "health left, and perhaps more" : "health wins, and perhaps less";
}

/**
 * @param {Row} answer
 * @param {Inquiry} inquiry
 */
export function showAnswer(answer, inquiry) {
  const status = String(answer.status);
  const isShort = answer.route && answer.route.length <= LONGEST_ROUTE;
  const reason = `${answer.reason}${isShort ? ` Route: ${answer.route}` : ""}`;
  const headline = HEADLINES[status] ?? meaningOf(answer, inquiry);
  const caveat = inquiry.level.rules.startsWith(GUESSED) ? "With guessed tiles: see Rules. " : "";
  show({ status, best: answer.best ?? "", headline, reason: caveat + reason });
  showFault(status === "invalid" ? reason : "");
}
