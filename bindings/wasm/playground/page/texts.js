// The level and its rules as text.

import { typed } from "./dom.js";
import { typingIn } from "./history.js";
import { suggest } from "./opening.js";
import { commit, current, newOrigin, on } from "./store.js";

/** A text field that holds more makes the whole page slow. */
const LONGEST_SHOWN = 100_000;

/** @param {HTMLTextAreaElement} field */
export function isAllSelected({ selectionStart, selectionEnd, value }) {
  return selectionEnd - selectionStart === value.length;
}

/** @param {"grid" | "rules"} part */
function connect(part) {
  const field = typed(part, HTMLTextAreaElement);
  const { placeholder } = field;
  const gesture = typingIn(field);
  let isReplaced = false;
  field.onbeforeinput = () => {
    isReplaced = part === "grid" && isAllSelected(field);
  };
  field.oninput = () => {
    const origin = isReplaced ? newOrigin() : current.origin;
    // A key replaces text that is out of sight, which one undo has to bring back.
    const isHidden = current.level[part].length > LONGEST_SHOWN;
    const level = { ...current.level, [part]: field.value };
    commit(level, { origin, gesture: isHidden ? undefined : gesture() });
    if (part === "grid") suggest();
  };
  on("level", () => {
    const text = current.level[part];
    const isLong = text.length > LONGEST_SHOWN;
    const shown = isLong ? "" : text;
    if (field.value !== shown) field.value = shown;
    field.placeholder = isLong ? `${text.length} characters, too many to show.` : placeholder;
  });
}

export function startTexts() {
  connect("grid");
  connect("rules");
}
