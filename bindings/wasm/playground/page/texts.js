// The level and its rules as text.

import { typed } from "./dom.js";
import { suggest } from "./opening.js";
import { commit, current, on } from "./store.js";

/** A text field that holds more makes the whole page slow. */
const LONGEST_SHOWN = 100_000;

/** @param {"grid" | "rules"} part */
function connect(part) {
  const field = typed(part, HTMLTextAreaElement);
  const { placeholder } = field;
  let gesture = {};
  field.onfocus = () => (gesture = {});
  field.oninput = () => {
    commit({ ...current.level, [part]: field.value }, { gesture });
    if (part === "grid") suggest();
  };
  on("level", () => {
    const text = current.level[part];
    const isLong = text.length > LONGEST_SHOWN;
    const shown = isLong ? "" : text;
    if (field.value !== shown) field.value = shown;
    field.placeholder = isLong ? `${text.length} characters, too many to show.` : placeholder;
    // The next key replaces text that is out of sight, which undo has to bring back.
    if (isLong) gesture = {};
  });
}

export function startTexts() {
  connect("grid");
  connect("rules");
}
