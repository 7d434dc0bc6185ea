// The page as a user works it.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { settled } from "./browser.js";

export async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export class User {
  constructor(page, downloads, hasTouch) {
    Object.assign(this, { page, downloads, hasTouch });
  }

  async text(selector) {
    await settled(this.page);
    return this.page.locator(selector).textContent();
  }

  async texts(selector) {
    await settled(this.page);
    return this.page.locator(selector).allTextContents();
  }

  async value(selector) {
    await settled(this.page);
    return this.page.inputValue(selector);
  }

  /** The errors that are on show. */
  async errors() {
    return (await this.texts(".error")).filter(Boolean);
  }

  async sees(status, best = "") {
    assert.deepEqual([await this.text("#status"), await this.text("#best")], [status, best]);
  }

  async point(locator) {
    await settled(this.page);
    await (this.hasTouch ? locator.tap() : locator.click());
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: typeof name === "string" });
  }

  async press(...names) {
    for (const name of names) await this.point(this.button(name));
  }

  async fill(selector, text) {
    await settled(this.page);
    await this.page.fill(selector, text);
  }

  /** Fills in the field that has this label. */
  async set(label, text) {
    await settled(this.page);
    await this.page.getByLabel(label, { exact: true }).fill(text);
  }

  cell(row, col, floor = 0) {
    return this.page.locator(`[id="cell-${floor},${row},${col}"]`);
  }

  /** Paints each [row, col] or [row, col, floor] with the brush. */
  async paint(brush, ...places) {
    await this.press(brush);
    for (const place of places) await this.point(this.cell(...place));
  }

  /** Playwright only taps, so a moving finger goes by Chromium's own protocol. */
  async swipe(from, to, rest = () => {}) {
    await settled(this.page);
    await from.evaluate((cell) => cell.scrollIntoView({ block: "center" }));
    const [start, end] = [await centreOf(from), await centreOf(to)];
    const session = await this.page.context().newCDPSession(this.page);
    const send = (type, ...touchPoints) =>
      session.send("Input.dispatchTouchEvent", { type, touchPoints });
    const at = (share) =>
      ({ x: start.x + (end.x - start.x) * share, y: start.y + (end.y - start.y) * share });
    await send("touchStart", start);
    await rest();
    for (const share of [0.25, 0.5, 0.75, 1]) await send("touchMove", at(share));
    await send("touchEnd");
  }

  async open(files) {
    await settled(this.page);
    await this.page.setInputFiles("#files", Object.entries(files).map(([name, content]) =>
      ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) })));
  }

  /** Pastes through the browser's clipboard. A spreadsheet puts HTML and a picture there too. */
  async paste(text, { asSpreadsheet = false } = {}) {
    await this.point(this.page.locator("h1"));
    await this.page.evaluate(async ([text, asSpreadsheet]) => {
      const picture = await new Promise((done) => document.createElement("canvas").toBlob(done));
      const others = asSpreadsheet ? { "text/html": "<table></table>", "image/png": picture } : {};
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": text, ...others })]);
    }, [text, asSpreadsheet]);
    await this.page.keyboard.press("Control+v");
  }

  async drop(text) {
    await settled(this.page);
    await this.page.evaluate((text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], "dropped"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, text);
  }

  /** Runs SQL in the console, and gives the values of the results. */
  async query(sql) {
    await this.fill("#sql", sql);
    await this.page.press("#sql", "Control+Enter");
    return this.texts("#results td > div > span");
  }

  /** The files that `act` saves. Playwright sees none of Firefox's, so their folder is watched. */
  async saved(act) {
    const paths = () => readdirSync(this.downloads).map((name) => join(this.downloads, name));
    const isDone = (path) => !/\.(part|crdownload)$/.test(path) && readFileSync(path).length;
    paths().forEach((path) => rmSync(path));
    await act();
    for (let i = 0; i < 200 && !(paths().length && paths().every(isDone)); i++) await pause(50);
    await pause(200);
    return paths().map((path) => readFileSync(path));
  }

  async save(name) {
    const [file] = await this.saved(() => this.press(name));
    return file;
  }
}
