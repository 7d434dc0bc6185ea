// Keeps the control in use at its place on the screen, while what is above it grows and shrinks.

import { byId } from "./dom.js";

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

export function startAnchor() {
  const observer = new ResizeObserver(follow);
  for (const part of byId("page").querySelectorAll(".card, .card > *")) observer.observe(part);
  addEventListener("focusin", measure);
}
