// What the tests share: a browser, and the page as a user works it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { PAGE, launch, settled } from "./browser.js";

const browser = await launch();
after(() => browser.close());

export const DESK = { viewport: { width: 1440, height: 900 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const FOREVER =
  "WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n";

export function sample(name) {
  return readFileSync(new URL(`../../docs/samples/${name}`, import.meta.url));
}

export function linkTo(grid, rules = "{}") {
  return `${PAGE}#${new URLSearchParams({ grid, rules })}`;
}

class User {
  constructor(page) {
    this.page = page;
  }

  async text(selector) {
    await settled(this.page);
    return this.page.locator(selector).textContent();
  }

  async texts(selector) {
    await settled(this.page);
    return this.page.locator(selector).allTextContents();
  }

  async sees(status, best = "") {
    assert.deepEqual([await this.text("#status"), await this.text("#best")], [status, best]);
  }

  async press(name) {
    await settled(this.page);
    await this.page.getByRole("button", { name, exact: typeof name === "string" }).click();
  }

  async fill(selector, text) {
    await settled(this.page);
    await this.page.fill(selector, text);
  }

  cell(row, col, floor = 0) {
    return this.page.locator(`[id="cell-${floor},${row},${col}"]`);
  }

  /** Playwright only taps, so a moving finger goes by Chromium's own protocol. */
  async swipe(from, to) {
    await to.scrollIntoViewIfNeeded();
    const [start, end] = (await Promise.all([from.boundingBox(), to.boundingBox()]))
      .map(({ x, y, width, height }) => [{ x: x + width / 2, y: y + height / 2 }]);
    const session = await this.page.context().newCDPSession(this.page);
    for (const [type, touchPoints] of [["touchStart", start], ["touchMove", end], ["touchEnd", []]])
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  async open(files) {
    await settled(this.page);
    await this.page.setInputFiles("#files", Object.entries(files).map(([name, content]) =>
      ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) })));
  }

  /** Sends the text as a `paste` or, in a file, as a `drop`. */
  async transfer(type, text) {
    await settled(this.page);
    await this.page.evaluate(([type, text]) => {
      const data = new DataTransfer();
      if (type === "paste") data.setData("text/plain", text);
      else data.items.add(new File([text], "dropped"));
      document.body.dispatchEvent(type === "paste"
        ? new ClipboardEvent(type, { clipboardData: data, bubbles: true })
        : new DragEvent(type, { dataTransfer: data, bubbles: true }));
    }, [type, text]);
  }

  /** Runs SQL in the console, and gives the values of the results. */
  async query(sql) {
    await this.fill("#sql", sql);
    await this.page.press("#sql", "Control+Enter");
    return this.texts("#results td");
  }

  async save(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return readFileSync(await download.path(), "utf8");
  }
}

const contexts = new Map();

/** The page keeps nothing in the browser, so tests may share these, which are slow to make. */
function contextFor(device) {
  if (!contexts.has(device)) {
    contexts.set(device, browser.newContext({ ...device, offline: true, reducedMotion: "reduce" }));
  }
  return contexts.get(device);
}

/** A test on a fresh, offline page. It fails if the page throws, alerts or requests anything. */
export function scenario(name, work, { device = DESK, url = PAGE } = {}) {
  test(name, async (context) => {
    const page = await (await contextFor(device)).newPage();
    context.after(() => page.close());
    const incidents = [];
    page.on("pageerror", (error) => incidents.push(error.message));
    page.on("dialog", (dialog) => dialog.dismiss(incidents.push(dialog.message())));
    page.on("console", (message) => message.type() === "error" && incidents.push(message.text()));
    page.on("request", (request) => {
      const isOwn = /^(blob|data):/.test(request.url()) || request.url().startsWith(PAGE);
      if (!isOwn) incidents.push(request.url());
    });
    await page.goto(url);
    await work(new User(page), page);
    assert.deepEqual(incidents, []);
  });
}
