// Keeps the control in use at its place on the screen, while what is above it grows and shrinks.
// If a click takes its control away, the second half of a double click does nothing.

import { byId } from "./dom.js";

const DOUBLE_CLICK_MS = 500;
const DOUBLE_CLICK_PX = 16;

/** How far down the page that control was. */
let anchor = { control: document.activeElement, top: 0 };

function measure() {
  const control = document.activeElement;
  anchor = { control, top: (control?.getBoundingClientRect().top ?? 0) + scrollY };
}

function follow() {
  const before = anchor;
  measure();
  const wasInSight = before.top > scrollY && before.top < scrollY + innerHeight;
  if (anchor.control === before.control && wasInSight) scrollBy(0, anchor.top - before.top);
}

/** @type {{ event: MouseEvent, control: Element } | null} */
let lastClick = null;

/** @param {MouseEvent} event */
function isStray({ timeStamp, clientX, clientY }) {
  if (!lastClick || lastClick.control.checkVisibility()) return false;
  const first = lastClick.event;
  return timeStamp - first.timeStamp < DOUBLE_CLICK_MS
    && Math.hypot(clientX - first.clientX, clientY - first.clientY) < DOUBLE_CLICK_PX;
}

/** @param {MouseEvent} event */
function guard(event) {
  if (isStray(event)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (event.type === "click" && event.isTrusted && event.target instanceof Element) {
    const control = event.detail > 0 && event.target.closest("button");
    lastClick = control ? { event, control } : null;
  }
}

export function startSteadying() {
  const observer = new ResizeObserver(follow);
  for (const part of byId("page").querySelectorAll(".card, .card > *")) observer.observe(part);
  addEventListener("focusin", measure);
  addEventListener("pointerdown", guard, { capture: true });
  addEventListener("click", guard, { capture: true });
}
