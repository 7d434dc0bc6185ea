// Keeps the answer, the picture and the chosen view true to the level.

import { clearAnswer, showAnswer, showNoAnswer } from "./answer.js";
import { annotate } from "./board.js";
import { runInConsole } from "./console.js";
import { byId, make, messageOf, press, typed } from "./dom.js";
import { Stopped } from "./engine.js";
import { Inquiry, stopInquiry } from "./inquiry.js";
import { fadePicture, showNoPicture, showPicture } from "./picture.js";
import { argumentsOf } from "./sql.js";
import { current, on, setLayout } from "./store.js";
import { showImpact } from "./views/impact.js";
import { canShowNeeds, showNeeds } from "./views/needs.js";
import { showTuning } from "./views/tune.js";
import { showWalk } from "./views/walk.js";

/** @import { Row } from "../types.js" */
/** @typedef {(inquiry: Inquiry, answer: Row) => Promise<(Node | string)[]>} View */
/** @typedef {keyof typeof VIEWS} ViewName */

/** @satisfies {Record<string, View>} */
const VIEWS = { walk: showWalk, needs: showNeeds, impact: showImpact, tune: showTuning };

/** @type {ViewName} */
let view = "walk";

const panel = byId("view");
const sqlShown = byId("level-sql");

/** @param {Inquiry} inquiry */
async function solve(inquiry) {
  const sql = `SELECT status, best, bound, route, reason\nFROM dungeon_solve(${inquiry.args()});`;
  sqlShown.textContent = sql;
  const [answer] = await inquiry.rows(sql);
  showAnswer(answer, inquiry);
  return answer;
}

/** @param {Inquiry} inquiry */
async function draw(inquiry) {
  /** @type {Record<string, string>} */
  const changes = view === "needs" && canShowNeeds(inquiry) ? { show: '"need"' } : {};
  const sql = `SELECT dungeon_svg(${argumentsOf(inquiry.level, inquiry.layout.rules, changes)})`
    + " AS picture;";
  sqlShown.append("\n\n", sql);
  try {
    showPicture(String((await inquiry.rows(sql))[0].picture));
  } catch (error) {
    if (error instanceof Stopped) throw error;
    showNoPicture(messageOf(error));
  }
}

/**
 * @param {"busy" | "stopped" | "done"} state
 * @param {string} [text]
 */
function showState(state, text = "") {
  byId("answer").dataset.state = state;
  panel.ariaBusy = String(state === "busy");
  panel.replaceChildren(...(text ? [make("p", { className: "hint" }, text)] : []));
}

async function refresh() {
  const inquiry = new Inquiry(current.level);
  let hasAnswer = false;
  annotate(null);
  fadePicture();
  showState("busy");
  try {
    inquiry.layout = await inquiry.call((engine) => engine.call("readLayout", inquiry.level));
    setLayout(inquiry.layout);
    const answer = await solve(inquiry);
    hasAnswer = true;
    if (answer.status === "invalid") {
      showNoPicture("");
      return showState("done", "This needs a level that can be read.");
    }
    await draw(inquiry);
    const content = await VIEWS[view](inquiry, answer);
    showState("done");
    panel.append(...content);
  } catch (error) {
    if (!inquiry.isLatest) return;
    if (!current.layout) setLayout(inquiry.layout);
    if (!hasAnswer) showNoAnswer(error instanceof Stopped ? "Stopped" : "Failed", messageOf(error));
    if (byId("picture").classList.contains("faded")) showNoPicture("");
    showState(error instanceof Stopped ? "stopped" : "done", messageOf(error));
  }
}

/** @param {ViewName} name */
export function chooseView(name) {
  view = name;
  press(byId("views"), byId(`view-${name}`));
  byId("tune-form").hidden = name !== "tune";
  refresh();
}

export function startSolving() {
  for (const name of /** @type {ViewName[]} */ (Object.keys(VIEWS))) {
    byId(`view-${name}`).onclick = () => chooseView(name);
  }
  byId("stop-solving").onclick = stopInquiry;
  byId("resume-solving").onclick = refresh;
  byId("edit-sql").onclick = () => runInConsole(sqlShown.textContent ?? "");
  typed("target", HTMLInputElement).oninput = refresh;
  on("level", () => {
    clearAnswer();
    sqlShown.textContent = "";
    refresh();
  });
}
