// Starts the browser in BROWSER, which is a path or a name on PATH, or else chromium.

import { existsSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { chromium, firefox } from "playwright-core";

export const PAGE = new URL("../../build/playground.html", import.meta.url).href;

const BROWSER = process.env.BROWSER || "chromium";
export const IS_FIREFOX = /firefox/i.test(BROWSER);

export function launch(downloadsPath) {
  const executablePath = process.env.PATH.split(delimiter)
    .map((directory) => resolve(directory, BROWSER)).find(existsSync);
  if (!executablePath) throw new Error(`${BROWSER} is not on PATH: run make deps-checks`);
  if (IS_FIREFOX) return firefox.launch({ executablePath, downloadsPath, channel: "moz-firefox" });
  const args = ["--disable-gpu", "--disable-quic", "--disable-lcd-text"];
  return chromium.launch({ executablePath, downloadsPath, args });
}

/** Waits until the page has nothing left to solve, read or run. */
export function settled(page) {
  return page.waitForFunction(() => !document.querySelector("[aria-busy=true]"));
}
