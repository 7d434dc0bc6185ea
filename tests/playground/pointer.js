// Nothing moves under the pointer, and a finger can scroll as well as paint.

import assert from "node:assert/strict";
import { IS_FIREFOX } from "./browser.js";
import { CLASSIC, DESK, PHONE, linkTo, scenario, withoutPauses } from "./support.js";
import { centreOf } from "./user.js";

for (const device of [DESK, PHONE]) {
  scenario(`buttons and board stay put at ${device.viewport.width} px`, async (user, page) => {
    await user.sees("exact", "7");
    await user.button("+ Row").scrollIntoViewIfNeeded();
    const { x, y } = await centreOf(user.button("+ Row"));
    for (let i = 0; i < 3; i++) await page.mouse.click(x, y);
    assert.equal(await user.value("#grid"), CLASSIC.replace(/]$/, `${",\n [0,0,0]".repeat(3)}]`));
    const top = () => page.$eval("#board", (board) => board.getBoundingClientRect().top + scrollY);
    const before = await top();
    await user.press("Copy link");
    await page.getByText(/It holds the level/).waitFor();
    assert.equal(await top(), before);
    await user.paint("wall", [0, 1], [1, 0]);
    await user.fill("#custom", "x");
    await user.sees("unwinnable");
    assert.equal(await top(), before);
  }, { device });
}

scenario("a double click on a button that goes away is one click", async (user) => {
  await user.sees("question");
  await user.button("start?").dblclick();
  assert.deepEqual(await user.texts("#question-list code"), [".", "X"]);
}, { url: linkTo("@.X"), before: withoutPauses });

scenario("dragging the start or the goal erases nothing", async (user) => {
  await user.press(/^@ /);
  await user.cell(0, 0).dragTo(user.cell(0, 3));
  assert.equal(await user.value("#grid"), ".mm@.X");
  await user.press(/^X /);
  await user.cell(0, 5).dragTo(user.cell(0, 0));
  assert.equal(await user.value("#grid"), "Xmm@..");
}, { url: linkTo("@mm..X", '{moves: "any", tiles: {"@": "start", X: "goal", m: -3, ".": 0}}') });

scenario("a new row is floor, even if the rules have none", async (user) => {
  await user.press("+ Row");
  assert.equal(await user.value("#grid"), "@mX\n...");
  await user.sees("exact", "4");
}, { url: linkTo("@mX", '{tiles: {"@": "start", X: "goal", m: -3}}') });

scenario("on a phone, the field and the answer stay in sight", async (user, page) => {
  const field = page.getByLabel("Max health");
  await user.point(field);
  const { y } = await field.boundingBox();
  await page.keyboard.type("0");
  await user.sees("invalid");
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
  assert.ok(Math.abs((await field.boundingBox()).y - y) < 2);
  const answer = await page.locator("#answer").boundingBox();
  assert.ok(answer.y >= 0 && answer.y + answer.height < y);
}, { device: PHONE });

scenario("a tap paints, a swipe scrolls, and a held finger draws", async (user, page) => {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await user.point(user.cell(0, 0));
  await user.sees("exact", "15");
  await user.swipe(user.cell(0, 1), user.cell(2, 1), () => page.clock.runFor(400));
  await user.sees("exact", "21");
  await user.swipe(user.cell(0, 2), user.cell(2, 2));
  assert.ok((await centreOf(user.cell(0, 2))).y > 740 / 2 + 100);
  assert.equal(await user.value("#grid"), "[[-10,-10,3],\n [-5,-10,1],\n [10,-10,-5]]");
}, { device: PHONE, skip: IS_FIREFOX && "Playwright can send no touch to Firefox" });

scenario("a phone never scrolls sideways", async (user, page) => {
  const overflows = () => page.evaluate(() => document.documentElement.scrollWidth > 360);
  await user.press(/Tower/);
  await user.query("SELECT *, dungeon_svg(:grid, :rules) FROM dungeon_solve(:grid, :rules)");
  assert.equal(await overflows(), false);
  await user.fill("#rules", "");
  await user.fill("#grid", JSON.stringify([Array(40).fill(-1)]));
  await user.sees("exact", "41");
  await user.press("Window right");
  assert.match(await user.text("#window"), /cols 1[01]–(19|21)/);
  assert.equal(await overflows(), false);
}, { device: PHONE });
