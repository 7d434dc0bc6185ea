// Chooses among the levels of a project. That is one rule, so all the others stay.

import { setRules } from "../rules.js";
import { byId, make, refill, typed } from "./dom.js";
import { change } from "./edits.js";
import { current, on } from "./store.js";

const menu = typed("level-choice", HTMLSelectElement);

function draw() {
  const { rules, layout } = current;
  menu.disabled = !rules || !layout;
  if (!rules || !layout) return;
  const { levels } = layout;
  byId("level-label").hidden = !levels.length;
  refill(menu, JSON.stringify(levels), () =>
    [...levels, "all, as one world"].map((name) => make("option", {}, name)));
  const index = typeof rules.level === "bigint" ? Number(rules.level) : levels.indexOf(rules.level);
  menu.selectedIndex = rules.world ? levels.length : index;
}

function choose() {
  const level = current.layout?.levels[menu.selectedIndex];
  const world = level === undefined ? true : undefined;
  change({ text: setRules(current.level.rules, { level, world }) });
}

export function startLevelChoice() {
  menu.onchange = choose;
  on("layout", draw);
}
