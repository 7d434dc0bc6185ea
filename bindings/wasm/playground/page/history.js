// The buttons and keys for undo and redo, and what counts as one step.

import { typed } from "./dom.js";
import { on, state, travel } from "./store.js";

const PAUSE_MS = 1500;

const undoButton = typed("undo", HTMLButtonElement);
const redoButton = typed("redo", HTMLButtonElement);

/** @param {KeyboardEvent} event */
function onKey(event) {
  const inField = event.target instanceof Element && event.target.matches("textarea, [type=text]");
  const key = event.key.toLowerCase();
  if (inField || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  travel(key === "y" || event.shiftKey ? 1 : -1);
}

/**
 * Gives the gesture that typing in the field belongs to. A new one begins after a pause, on
 * coming back to the field, and where text is selected and replaced.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 */
export function typingIn(field) {
  let gesture = { time: 0 };
  field.addEventListener("focus", () => (gesture = { time: 0 }));
  field.addEventListener("beforeinput", () => {
    const replaces = field.selectionStart !== field.selectionEnd;
    if (replaces || Date.now() - gesture.time > PAUSE_MS) gesture = { time: 0 };
    gesture.time = Date.now();
  });
  return () => gesture;
}

export function startHistory() {
  undoButton.onclick = () => travel(-1);
  redoButton.onclick = () => travel(1);
  addEventListener("keydown", onKey);
  on("level", () => {
    undoButton.disabled = state.position <= 0;
    redoButton.disabled = state.position === state.versions.length - 1;
  });
}
