// Keeps the answer, the picture and the chosen view true to the level.

import { showAnswer, showNoAnswer, showQuestions } from "./answer.js";
import { annotate, nameOf } from "./board.js";
import { runInConsole } from "./console.js";
import { byId, hint, messageOf, press, showError, typed } from "./dom.js";
import { Stopped } from "./engine.js";
import { Inquiry, stopInquiry } from "./inquiry.js";
import { fadePicture, showNoPicture, showPicture } from "./picture.js";
import { argumentsOf } from "./sql.js";
import { current, on, setLayout, state, update } from "./store.js";
import { showCheck } from "./views/check.js";
import { showImpact } from "./views/impact.js";
import { showNeeds } from "./views/needs.js";
import { showTuning } from "./views/tune.js";
import { showWalk } from "./views/walk.js";
import { Working } from "./working.js";

/** @import { Row } from "../types.js" */
/** @import { ViewName } from "./store.js" */
/** @typedef {(inquiry: Inquiry, answer: Row) => Promise<(Node | string)[]>} View */

/** @type {Record<ViewName, [show: View, work: string]>} */
const VIEWS = {
  walk: [showWalk, "Replaying the route"],
  needs: [showNeeds, "Filling the table"],
  impact: [showImpact, "Trying each cell"],
  tune: [showTuning, "Tuning each cell"],
  check: [showCheck, "Checking the level"],
};

const working = new Working("answer");
const panel = byId("view");
const sqlShown = byId("level-sql");
const targetField = typed("target", HTMLInputElement);

/** @param {string} sql */
function showSql(sql) {
  sqlShown.textContent = sql;
  typed("edit-sql", HTMLButtonElement).disabled = !sql;
}

/**
 * What a short search finds, to be shown while the long one runs.
 * @param {Inquiry} inquiry
 */
async function interim(inquiry) {
  const sql = `SELECT best, bound FROM dungeon_solve(${inquiry.args({ effort: 1 })})`;
  const [{ best, bound }] = await inquiry.rows(sql);
  const [found, limit] = inquiry.rules?.hp === undefined ? ["wins", "least"] : ["is left", "most"];
  const facts = [best && `${best} ${found}`, bound && `the best is at ${limit} ${bound}`]
    .filter(Boolean).join("; ");
  return facts ? `Searching (so far ${facts})` : "Searching";
}

/** @param {Inquiry} inquiry */
async function solve(inquiry) {
  const sql = `SELECT status, best, bound, route, reason\nFROM dungeon_solve(${inquiry.args()});`;
  showSql(sql);
  working.say("Solving");
  if (inquiry.isFree && inquiry.rules?.effort !== 1n) working.say(await interim(inquiry));
  const [answer] = await inquiry.rows(sql);
  showAnswer(answer, inquiry);
  return answer;
}

/** @param {Inquiry} inquiry */
async function draw(inquiry) {
  const { level, rules, isFree } = inquiry;
  const isTabled = state.view === "needs" && !isFree && rules?.route === undefined;
  const args = argumentsOf(level, rules, isTabled ? { show: "need" } : {});
  const sql = `SELECT dungeon_svg(${args.join(", ")}) AS picture;`;
  sqlShown.append("\n\n", sql);
  working.say("Drawing");
  try {
    showPicture(String((await inquiry.rows(sql))[0].picture));
  } catch (error) {
    if (error instanceof Stopped) throw error;
    showNoPicture(messageOf(error));
  }
}

/**
 * Gives the contents of the view.
 * @param {Inquiry} inquiry
 */
async function inquire(inquiry) {
  inquiry.layout = await inquiry.call((engine) => engine.call("readLayout", inquiry.level));
  setLayout(inquiry.layout);
  if (inquiry.layout.questions.length) {
    showQuestions(inquiry.layout.questions);
    return [hint("This needs a meaning for every tile.")];
  }
  const answer = await solve(inquiry);
  if (answer.status === "invalid") return [hint("This needs a level that can be read.")];
  await draw(inquiry);
  const [show, work] = VIEWS[state.view];
  working.say(work);
  return show(inquiry, answer);
}

async function refresh() {
  const [, work] = VIEWS[state.view];
  const inquiry = new Inquiry(({ place }) => place && working.say(`${work}, at ${nameOf(place)}`));
  const card = byId("answer");
  if (!card.dataset.status) showNoAnswer("Solving…");
  card.classList.remove("stopped");
  working.start("Reading");
  annotate(null);
  fadePicture();
  showError("target", "");
  panel.replaceChildren();
  try {
    const content = await inquire(inquiry);
    if (inquiry.isLatest) panel.replaceChildren(...content);
  } catch (error) {
    if (!inquiry.isLatest) return;
    if (!current.layout) setLayout(inquiry.layout);
    const isStopped = error instanceof Stopped;
    if (!card.dataset.status) showNoAnswer(isStopped ? "Stopped" : "Failed", messageOf(error));
    card.classList.toggle("stopped", isStopped);
    panel.replaceChildren(hint(messageOf(error)));
  }
  if (!inquiry.isLatest) return;
  if (byId("picture").classList.contains("faded")) showNoPicture("");
  working.end();
}

function showView() {
  press(byId("views"), byId(`view-${state.view}`));
  byId("tune-form").hidden = state.view !== "tune";
  if (targetField.value !== state.target) targetField.value = state.target;
  if (state.versions.length) refresh();
}

export function startSolving() {
  for (const view of /** @type {ViewName[]} */ (Object.keys(VIEWS))) {
    byId(`view-${view}`).onclick = () => update({ view });
  }
  byId("stop-solving").onclick = stopInquiry;
  byId("resume-solving").onclick = refresh;
  byId("edit-sql").onclick = () => runInConsole(sqlShown.textContent ?? "");
  targetField.oninput = () => update({ target: targetField.value });
  on("view", showView);
  on("target", showView);
  on("level", () => {
    showNoAnswer("Solving…");
    showSql("");
    showView();
  });
}
