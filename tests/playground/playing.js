// The lessons, painting, and the fields of the rules.

import assert from "node:assert/strict";
import { CLASSIC, linkTo, scenario, withoutPauses } from "./support.js";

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
  await user.press("m trap");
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

scenario("bad input is kept beside its error, and numbers stay exact", async (user, page) => {
  await user.fill("[name=max_hp]", "6");
  await user.sees("unwinnable");
  assert.match(await user.text("#reason"), /^Max health 6 is too low/);
  await user.fill("[name=max_hp]", "lots");
  await user.sees("invalid");
  assert.match((await user.errors()).join(), /^Max health: "lots"/);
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

scenario("an error stands by its own field, in the form's words", async (user, page) => {
  const errorOf = (label) => page.getByLabel(label, { exact: true }).evaluate((field) =>
    [field.ariaInvalid, field.closest("label").nextElementSibling.textContent]);
  await user.set("Max health", "0");
  await user.sees("invalid");
  assert.deepEqual(await errorOf("Max health"), ["true", "Max health: 0 is below Alive at 1"]);
  assert.equal((await user.errors()).length, 1);
  await user.set("Max health", "");
  await user.set("Start", "3, 3");
  await user.sees("invalid");
  assert.match((await errorOf("Start"))[1], /^Start: \[3,3\] is outside/);
  await user.press("New level", "% shop");
  await user.set("Offer 1 health", "x");
  await user.sees("invalid");
  assert.equal((await errorOf("Offer 1 health"))[1], 'Offer 1 health: "x" is not a number');
  await user.press("# wall");
  assert.match(await user.text("#reason"), /^The tile %/);
  assert.match(await user.text("#rules-error"), /^rules: tiles: "%"/);
});

scenario("odd rules get an answer or an error, and a board", async (user) => {
  await user.fill("#grid", "@.█\n█.X");
  await user.fill("#rules", '{tiles: {█: null, "@": 0, X: 0, ".": -1}}');
  assert.match(await user.text(".verdict"), /^\s*3 health needed /);
  for (const odd of ["default: 0}, goal: [{row: 0}]", "default: {hp: {}, leave: {R: true}}}"]) {
    await user.fill("#rules", `{tiles: {${odd}}`);
    await user.sees("invalid");
    assert.equal(await user.text("#size"), "2 × 3");
  }
});

scenario("a field changes its rule and keeps the comments", async (user) => {
  await user.fill("#rules", "{\n  // the cap\n  max_hp: 30, /* was 40 */\n}");
  await user.set("Max health", "20");
  await user.set("Alive at", "0");
  await user.sees("exact", "6");
  assert.equal(await user.value("#rules"),
    '{\n  // the cap\n  max_hp: 20, /* was 40 */\n  "alive_at": 0\n}');
});

scenario("undo takes back each edit of a rule, and a typed number as one", async (user, page) => {
  await user.point(page.getByLabel("Max health"));
  await page.keyboard.type("100");
  await page.keyboard.press("Control+a");
  await page.keyboard.type("20");
  await page.getByLabel("Moves").selectOption("any");
  await page.getByLabel("Moves").selectOption("eight");
  const undone = [];
  for (let i = 0; i < 4; i++) {
    await user.press("Undo");
    undone.push(await user.value("#rules"));
  }
  assert.deepEqual(undone,
    ['{"max_hp": 20, "moves": "any"}', '{"max_hp": 20}', '{"max_hp": 100}', ""]);
}, { before: withoutPauses });

scenario("a fraction typed in a cell is refused", async (user, page) => {
  await user.sees("exact", "7");
  await page.focus("#board");
  await page.keyboard.type("1.5");
  assert.deepEqual(await user.errors(), ["A cell is a whole number, and 1.5 is not."]);
  assert.equal(await user.value("#grid"), CLASSIC);
  assert.ok(await user.button("Undo").isDisabled());
});

scenario("a lesson stays while it is followed", async (user, page) => {
  await user.paint("0 floor", [0, 0]);
  await user.sees("exact", "5");
  assert.match(await user.text("#lesson"), /^The hero walks.*as it began/);
  await page.press("#grid", "Control+a");
  await page.keyboard.type("[[-1]]");
  await user.sees("exact", "2");
  assert.match(await user.text("#lesson"), /^This is your own level/);
});

scenario("numbers are not clipped on a large board", async (user, page) => {
  await user.fill("#grid", JSON.stringify(Array(14).fill(Array(14).fill(-1234))));
  for (const view of ["Walk", "DP table"]) {
    await user.press(view);
    await user.sees("exact", String(27 * 1234 + 1));
    const clipped = await page.$$eval("#board .swatch > *", (parts) => parts.filter((part) => {
      const [box, cell] = [part, part.parentElement].map((each) => each.getBoundingClientRect());
      return part.scrollWidth > part.clientWidth || box.top < cell.top || box.bottom > cell.bottom;
    }).length);
    assert.equal(clipped, 0);
  }
});
