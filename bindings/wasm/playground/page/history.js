// The buttons and keys for undo and redo.

import { typed } from "./dom.js";
import { future, on, past, redo, undo } from "./store.js";

const undoButton = typed("undo", HTMLButtonElement);
const redoButton = typed("redo", HTMLButtonElement);

/** @param {KeyboardEvent} event */
function onKey(event) {
  const inField = event.target instanceof Element && event.target.matches("textarea, [type=text]");
  const key = event.key.toLowerCase();
  if (inField || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) redo();
  else undo();
}

export function startHistory() {
  undoButton.onclick = undo;
  redoButton.onclick = redo;
  addEventListener("keydown", onKey);
  on("level", () => {
    undoButton.disabled = !past.length;
    redoButton.disabled = !future.length;
  });
}
