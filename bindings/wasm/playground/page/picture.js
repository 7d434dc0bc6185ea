// Shows SVG through <img>, in which it can run no script and fetch nothing.

import { byId, hint, make, typed } from "./dom.js";

/** The browser draws an image on the page's own thread, which more would freeze. */
const MOST_CHARACTERS = 1_500_000;

const frame = byId("picture");
const viewer = typed("viewer", HTMLDialogElement);

/** The SVG of the level in use, once it is drawn. @type {string | null} */
export let picture = null;

/**
 * A picture that opens at its full size.
 * @param {string} svg
 */
export function pictureOf(svg) {
  if (svg.length > MOST_CHARACTERS) return hint("This picture is too large to show here.");
  const src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  const alt = `Picture: ${/<title>([^<]{0,200})/.exec(svg)?.[1] ?? "SVG"}`;
  const onclick = () => {
    byId("viewed").replaceChildren(make("img", { src, alt }));
    viewer.showModal();
  };
  const properties = { className: "zoom", title: "Enlarge", onclick };
  return make("button", properties, make("img", { src, alt }));
}

/** @param {string | null} svg */
function setPicture(svg) {
  picture = svg;
  frame.inert = false;
  frame.classList.remove("faded");
  typed("save-svg", HTMLButtonElement).disabled = svg === null;
}

/** Blurs the old picture beyond reading, which flickers less than removing it. */
export function fadePicture() {
  setPicture(null);
  frame.inert = true;
  frame.classList.add("faded");
}

/** @param {string} svg */
export function showPicture(svg) {
  setPicture(svg);
  frame.replaceChildren(pictureOf(svg));
}

/** @param {string} why */
export function showNoPicture(why) {
  setPicture(null);
  frame.replaceChildren(...(why ? [hint(why)] : []));
}

export function startViewer() {
  viewer.onclick = () => viewer.close();
}
