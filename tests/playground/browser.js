// Starts the chromium in CHROMIUM, or else the one on PATH.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export const PAGE = new URL("../../build/playground.html", import.meta.url).href;

function findChromium() {
  const found = process.env.CHROMIUM ?? process.env.PATH.split(delimiter)
    .flatMap((directory) => ["chromium", "chromium-browser"].map((name) => join(directory, name)))
    .find(existsSync);
  if (!found) throw new Error("chromium is not on PATH: run make deps-checks, or set CHROMIUM");
  return found;
}

export function launch() {
  const args = ["--disable-gpu", "--disable-quic", "--disable-lcd-text"];
  return chromium.launch({ executablePath: findChromium(), args });
}

/** Waits until the page has nothing left to solve, read or run. */
export function settled(page) {
  return page.waitForFunction(() => !document.querySelector("[aria-busy=true]"));
}
