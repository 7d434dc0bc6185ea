// The lessons, from the classic grid to a tower, and the blank level.

import towerRules from "../../../../docs/samples/tower.json";
import towerMap from "../../../../docs/samples/tower.txt";
import { button, byId, press } from "./dom.js";
import { commit, current, isSame, newOrigin, on, update } from "./store.js";

/** @import { Level } from "../types.js" */
/** @import { ViewName } from "./store.js" */
/** @typedef {Level & { name: string, view: ViewName, lesson: string }} Example */

/** @type {Example[]} */
const EXAMPLES = [
  {
    name: "Classic 3×3",
    grid: "[[-2,-3,3],\n [-5,-10,1],\n [10,30,-5]]",
    rules: "",
    view: "walk",
    lesson: "The hero walks right and down from S to G. Orange cells hurt, blue ones heal, and his "
      + "health must never drop below 1. The +30 is tempting, but he would have to survive the way "
      + "there. Paint a cell and see the answer change.",
  },
  {
    name: "Forward-DP trap",
    grid: "[[0,-9,50,null],\n [0,1,0,-30]]",
    rules: "",
    view: "needs",
    lesson: "Two routes meet before the -30. The forward DP on the board keeps the lower, which "
      + "has needed only 1, and ends up needing 30. Press Backwards: the upper needs 10, and its "
      + "+50 pays. Make the -30 a -5, and the lower wins.",
  },
  {
    name: "Balancing",
    grid: "[[0,-20,30],\n [-5,null,-8],\n [-6,-9,-40]]",
    rules: "",
    view: "impact",
    lesson: "The boss does 40 damage, but without him the level would still need 21, for the guard "
      + "of the potion. See what each cell is worth, then use Tune to make the level need 12.",
  },
  {
    name: "Health cap",
    grid: "[[0,-4,90],\n [-6,null,-35],\n [-3,8,-2]]",
    rules: '{"max_hp": 30}',
    view: "walk",
    lesson: "Healing above the maximum is lost, so the great potion no longer pays for the great "
      + "monster. Clear Max health, and the route changes.",
  },
  {
    name: "Free movement",
    grid: "[[0,-2,null,9,0],\n [-1,-6,null,-3,-4],\n [0,null,0,0,null],\n [-2,0,-3,-8,-1]]",
    rules: '{"moves": "any"}',
    view: "walk",
    lesson: "Now he may walk in four directions, and each cell acts only once. A detour to the "
      + "potion is worth its price. Press Play to watch him fetch it.",
  },
  {
    name: "Keys",
    grid: "@..m.k\n.###.#\n.m!#..\n##+###\n!.m..X",
    rules: `{
  "moves": "any",
  "tiles": {
    "#": null, ".": 0, "m": -6, "!": 4,
    "@": "start", "X": "goal",
    "k": {"gives": {"key": 1}},
    "+": {"takes": {"key": 1}}
  }
}`,
    view: "walk",
    lesson: "A level can be a map of characters, and the rules say what each does. The door + "
      + "takes the key k, which lies behind a trap. Paint a second door to lock him out.",
  },
  {
    name: "Tower",
    grid: towerMap,
    rules: towerRules,
    view: "walk",
    lesson: "Three floors with stairs, keys and fights. A sword / or a shield ] makes every later "
      + "fight cheaper, so the order is everything. Set Start health to 200 to ask how much he "
      + "can keep.",
  },
];

const OWN_LEVEL = "This is your own level. Paint it, set its rules, or paste or drop another "
  + "anywhere on the page. Undo takes any change back.";
const CHANGED = " (This tells of the level as it began.)";

/** @type {Level} */
const BLANK = {
  grid: "@......\n.......\n.......\n.......\n......X",
  rules: '{"moves": "any", "tiles": {\n  ".": 0, "@": "start", "X": "goal"\n}}',
};

const list = byId("examples");

/** @param {Example} example */
function open({ name, grid, rules, view }) {
  commit({ grid, rules }, { origin: { id: name } });
  update({ view, isForward: view === "needs" });
}

function openBlank() {
  commit(BLANK, { origin: newOrigin() });
  update({ view: "check" });
}

function showLesson() {
  const index = EXAMPLES.findIndex(({ name }) => name === current.origin.id);
  const example = EXAMPLES[index];
  press(list, list.children[index]);
  byId("lesson").textContent = !example ? OWN_LEVEL
    : example.lesson + (isSame(example, current.level) ? "" : CHANGED);
}

export function openFirstExample() {
  open(EXAMPLES[0]);
}

export function startExamples() {
  list.append(...EXAMPLES.map((example) => button(example.name, () => open(example))));
  byId("new").onclick = openBlank;
  on("level", showLesson);
}
