// The examples, painting, the rules and the views.

import assert from "node:assert/strict";
import { PHONE, linkTo, scenario } from "./support.js";

scenario("it opens solved, and the examples lead to a tower", async (user, page) => {
  await user.sees("exact", "7");
  assert.match(await user.text("#level-sql"), /dungeon_solve\('\[\[-2,-3,3\]/);
  assert.match(await page.getAttribute("#picture img", "alt"), /Needs 7 health/);
  const needs = { "DP trap": 10, Balancing: 39, cap: 10, Free: 10, Keys: 15 };
  for (const [name, best] of Object.entries({ ...needs, Tower: 112 })) {
    await page.locator("#examples button", { hasText: name }).click();
    await user.sees("exact", String(best));
  }
  await user.fill("[name=hp]", "200");
  await user.sees("exact", "89");
  assert.equal(await user.text("#headline"), "health left");
});

scenario("mouse and keyboard paint, and undo takes a stroke back", async (user, page) => {
  await user.press("0 floor");
  await user.cell(0, 0).dragTo(user.cell(0, 2));
  await user.sees("exact", "5");
  await user.press("Undo");
  await user.sees("exact", "7");
  await page.focus("#board");
  await page.keyboard.type("-20");
  await user.sees("exact", "25");
  await page.keyboard.press("Control+z");
  await user.sees("exact", "7");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Space");
  await user.sees("exact", "4");
  await user.press("G goal");
  await user.cell(1, 0).click();
  await user.sees("exact", "8");
});

scenario("tiles are painted and tuned", async (user, page) => {
  await user.sees("exact", "4");
  await user.press("m harms 3");
  await user.cell(0, 2).click();
  await user.sees("exact", "7");
  await user.press("Tune");
  await user.press("Set row 0, col 1 from -3 to -8");
  await user.sees("exact", "12");
  assert.equal(await page.inputValue("#grid"), "@amX");
  await user.press("# wall");
  await user.cell(0, 2).click();
  await user.sees("unwinnable");
}, { url: linkTo("@m.X", '{tiles: {"@": "start", X: "goal", m: -3, ".": 0, "#": null}}') });

scenario("the walk, the DP table, what matters and tuning", async (user) => {
  await user.press("Next");
  assert.equal(await user.text("#step"), "Step 1 of 4. Right to row 0, col 1: health 5 → 2.");
  await user.press("DP table");
  assert.equal((await user.texts("#board i")).join(), "7,5,2,6,11,5,1,1,6");
  await user.press("What matters");
  const cells = await user.texts("#view td");
  assert.deepEqual(cells.slice(0, 4), ["row 0, col 0", "-2", "5", "no win"]);
  await user.press("Tune");
  await user.press("Set row 0, col 0 from -2 to -7");
  await user.sees("exact", "12");
});

scenario("the walk says what is bought, and for how much", async (user) => {
  const offers = [{ hp: 5 }, { hp: -1, gives: { key: 2 } }];
  const tiles = { $: { shop: { stock: 2, price: { gold: 3 }, offers } }, X: { takes: { key: 1 } } };
  const rules = { moves: "any", hero: { gold: 6 }, hp: 9, route: "ABR", tiles };
  await user.fill("#rules", JSON.stringify(rules));
  await user.fill("#grid", "$X");
  await user.sees("exact", "13");
  await user.press("Next");
  assert.match(await user.text("#step"), /Buys 5 health for 3 gold at row 0, col 0 \(\$\)/);
  await user.press("Next");
  assert.match(await user.text("#step"), /Buys 2 key for 3 gold and 1 health at/);
});

scenario("errors stand by their input, and numbers stay exact", async (user, page) => {
  await user.fill("[name=max_hp]", "6");
  await user.sees("unwinnable");
  assert.match(await user.text("#reason"), /max_hp 6 is too low/);
  await user.fill("[name=max_hp]", "lots");
  await user.sees("invalid");
  assert.match(await user.text("#rules-error"), /max_hp: "lots"/);
  assert.equal(await page.inputValue("[name=max_hp]"), "lots");
  await user.fill("#rules", "");
  await user.fill("#grid", "[[1,2],[3]]");
  await user.sees("invalid");
  assert.match(await user.text("#grid-error"), /row 1 has 1 cell/);
  assert.equal(await page.locator("#picture img").count(), 0);
  assert.equal(await page.inputValue("#grid"), "[[1,2],[3]]");
  await user.fill("#grid", "[[-9007199254740992,0]]");
  await user.sees("exact", "9007199254740993");
  await user.fill("#rules", "{end_hp: 9007199254740993}");
  await user.fill("[name=alive_at]", "0");
  await user.sees("exact", "18014398509481985");
});

scenario("a phone paints by touch, and never scrolls sideways", async (user, page) => {
  const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - 360);
  await user.sees("exact", "7");
  await user.cell(0, 0).tap();
  await user.sees("exact", "15");
  await user.swipe(user.cell(0, 1), user.cell(2, 1));
  await user.sees("exact", "21");
  await page.locator("#examples button").last().tap();
  await user.query("SELECT *, dungeon_svg(:grid, :rules) FROM dungeon_solve(:grid, :rules)");
  assert.equal(await overflow(), 0);
  await user.fill("#rules", "");
  await user.fill("#grid", JSON.stringify([Array(40).fill(-1)]));
  await user.sees("exact", "41");
  await user.press("Window right");
  assert.match(await user.text("#window"), /cols 11–21/);
  assert.equal(await overflow(), 0);
}, { device: PHONE });
