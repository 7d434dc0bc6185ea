// The walk along the route of the answer.

import { moveCursor, placeOf } from "../board.js";
import { hint, hints } from "../dom.js";
import { stepper } from "./stepper.js";

/** @import { Inquiry } from "../inquiry.js" */
/** @import { View } from "../solving.js" */

const MOST_STEPS = 20_000;

/** How far the last walk had come. @type {{ inquiry?: Inquiry, step: number }} */
let at = { step: 0 };

/** @type {View} */
export async function showWalk(inquiry, answer) {
  // Replaying the route that is known spares a second search.
  const route = answer.route ?? inquiry.rules?.route;
  const hp = inquiry.rules?.hp ?? (answer.best && BigInt(answer.best));
  const steps = route === undefined || hp === null ? [] : await inquiry.rows(
    `SELECT * FROM dungeon_play(${inquiry.args({ route, hp })}) LIMIT ${MOST_STEPS + 1}`);
  if (!steps.length) return [hint("There is no walk to show.")];
  const isResumed = at.inquiry?.level === inquiry.level;
  at = { inquiry, step: isResumed ? at.step : 0 };
  // After an edit, the board stays on the floor that is being painted.
  if (!inquiry.followsEdit) moveCursor(placeOf(steps[at.step]));
  const note = hints(steps.length > MOST_STEPS && `Only the first ${MOST_STEPS} steps are shown.`);
  return [...stepper(steps, at).nodes, ...note];
}
