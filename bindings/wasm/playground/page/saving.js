// Hands files to the browser.

import { make } from "./dom.js";

const DOWNLOAD_MS = 60_000;
const DOUBLE_CLICK_MS = 500;

/**
 * @param {string} name
 * @param {string | Uint8Array} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([/** @type {BlobPart} */ (content)]));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/**
 * A handler of clicks for which a double click is one.
 * @param {() => unknown} save
 */
export function once(save) {
  let last = -Infinity;
  return (/** @type {MouseEvent} */ { timeStamp }) => {
    if (timeStamp - last > DOUBLE_CLICK_MS) save();
    last = timeStamp;
  };
}
