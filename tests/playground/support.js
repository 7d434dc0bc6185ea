// What the tests share: a browser, files to open, and the frame of a test.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { IS_FIREFOX, PAGE, launch } from "./browser.js";
import { User } from "./user.js";

const scratch = mkdtempSync(join(tmpdir(), "playground-"));
const downloads = mkdtempSync(join(scratch, "downloads-"));
const browser = await launch(downloads);
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

export const DESK = { viewport: { width: 1440, height: 900 } };

/** Playwright can send no touch to Firefox, where the narrow page is worked by mouse. */
export const PHONE = {
  viewport: { width: 360, height: 740 },
  ...IS_FIREFOX ? {} : { hasTouch: true, isMobile: true },
};

export const CLASSIC = "[[-2,-3,3],\n [-5,-10,1],\n [10,30,-5]]";
export const FOREVER =
  "WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n";

/** A field of harm and healing in turn, on which free movement is hard. */
export const HARD = JSON.stringify(Array.from({ length: 40 }, (_, row) => Array.from({ length: 40 },
  (_, col) => ((row + col) % 2 ? -9 - ((row * 7 + col * 13) % 11) : (row * 5 + col * 3) % 14))));

/** For `before`: no time passes between two events, however slow the machine is. */
export function withoutPauses() {
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => 0 });
  Date.now = () => 1e12;
}

export function samplePath(name) {
  return fileURLToPath(new URL(`../../docs/samples/${name}`, import.meta.url));
}

export function sample(name) {
  return readFileSync(samplePath(name));
}

/** The files of those names that the sqlite3 shell leaves, after the SQL on the database `db`. */
export function filesFrom(input, ...names) {
  const cwd = mkdtempSync(join(scratch, "shell-"));
  execFileSync(process.env.SQLITE3 ?? "sqlite3", ["db"], { cwd, input });
  return names.map((name) => readFileSync(join(cwd, name)));
}

export function linkTo(grid, rules = "{}") {
  return `${PAGE}#${new URLSearchParams({ grid, rules })}`;
}

/** A page that notes if it throws, alerts or requests anything, and that may be left. */
async function watchedPage(context, incidents) {
  const page = await context.newPage();
  page.on("pageerror", (error) => incidents.push(error.message));
  page.on("console", (message) => message.type() === "error" && incidents.push(message.text()));
  page.on("dialog", (dialog) => {
    if (dialog.type() === "alert") incidents.push(dialog.message());
    dialog.accept().catch(() => {});
  });
  page.on("request", (request) => {
    const isOwn = /^(blob|data):/.test(request.url()) || request.url().startsWith(PAGE);
    if (!isOwn) incidents.push(request.url());
  });
  return page;
}

/**
 * A test in an offline browser that has kept nothing. `work` gets a user, the page, and a function
 * that opens another tab.
 */
export function scenario(name, work, { device = DESK, url = PAGE, before, skip } = {}) {
  test(name, { skip }, async (t) => {
    const permissions = IS_FIREFOX ? [] : ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext(
      { ...device, permissions, offline: true, reducedMotion: "reduce" });
    t.after(() => context.close());
    const incidents = [];
    const newTab = async (address = PAGE) => {
      const page = await watchedPage(context, incidents);
      if (before) await page.addInitScript(before);
      await page.goto(address);
      return new User(page, downloads, device.hasTouch);
    };
    const user = await newTab(url);
    await work(user, user.page, newTab);
    assert.deepEqual(incidents, []);
  });
}
