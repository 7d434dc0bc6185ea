// The views, and long work.

import assert from "node:assert/strict";
import { CLASSIC, HARD, linkTo, scenario } from "./support.js";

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

scenario("the trap shows the forward DP that fails", async (user) => {
  await user.press(/DP trap/);
  assert.equal((await user.texts("#board i")).join(), "1,10,10,∞,1,1,1,30");
  assert.match(await user.text("#view"), /ends at 30, which is wrong: 10 is enough/);
  await user.press("Backwards");
  assert.equal((await user.texts("#board i")).join(), "10,10,1,∞,30,30,31,31");
});

scenario("what matters includes the walls", async (user) => {
  await user.paint("wall", [0, 1], [1, 0]);
  await user.press("What matters");
  // Over the top the sums are -2, -2, 1, 2, -3, and down the side -2, -2, 8, 38, 33.
  assert.deepEqual(await user.texts("#view td"),
    ["row 0, col 1", "wall", "4", "no win", "row 1, col 0", "wall", "3", "no win"]);
});

scenario("what matters opens a wall on the start, and one between corners", async (user) => {
  await user.press("What matters");
  await user.fill("#grid", "[[null,-2]]");
  assert.equal((await user.texts("#view td")).join(), "row 0, col 0,wall,3,no win");
  await user.fill("#grid", "[[-1,null,null],[null,null,null],[null,null,-2]]");
  await user.fill("#rules", '{moves: "eight"}');
  const [opened] = await user.query(
    "SELECT dungeon_min_hp('[[-1,null,null],[null,0,null],[null,null,-2]]', :rules)");
  assert.equal(opened, "4");
  assert.equal((await user.texts("#view td")).join(), "row 1, col 1,wall,4,no win");
});

scenario("the views follow a given route", async (user) => {
  await user.sees("exact", "8");
  await user.press("DP table");
  assert.equal((await user.texts("#board i")).join(), "8,6,1,1,6");
  await user.press("What matters");
  assert.match(await user.text("#view"), /^The given route needs 8/);
  assert.equal((await user.texts("#view td")).slice(4, 8).join(), "row 1, col 0,-5,3,no win");
  await user.press("Tune", "Set row 1, col 0 from -5 to -9");
  await user.sees("exact", "12");
  await user.fill("#rules", '{moves: "any", route: "DDRR"}');
  await user.press("Clear the route");
  assert.equal(await user.value("#rules"), '{moves: "any"}');
}, { url: linkTo(CLASSIC, '{route: "DDRR"}') });

scenario("Tune's error stands by its field", async (user) => {
  await user.press("Tune");
  await user.fill("#target", "0");
  assert.equal(await user.text("#target-error"), "The target 0 is below Alive at 1.");
});

scenario("the walk reopens where it was, and clears what is used up", async (user, page) => {
  await user.sees("exact", "4");
  assert.ok(await user.cell(0, 1).getByText("m").isVisible());
  await user.press("Next", "Next");
  assert.ok(await user.cell(0, 1).getByText("m").isHidden());
  await user.press("Next", "Tune", "Floor 0", "Walk");
  assert.match(await user.text("#step"), /^Step 3 of 4/);
  assert.equal(await page.getAttribute("#board .hero", "id"), "cell-1,0,0");
}, {
  url: linkTo("@m>\n\n<X", `{moves: "any", hero: {attack: 5}, tiles: {"@": "start", X: "goal",
    m: {monster: {hp: 10, attack: 3}}, ">": "next_floor", "<": "previous_floor"}}`),
});

scenario("a hard level shows progress, stops, resumes and is not exact", async (user, page) => {
  await page.getByText(/so far \d+ is left; the best is at most \d+\)… \d+ s/).waitFor();
  await page.click("#stop-solving");
  assert.equal(await user.text("#headline"), "Stopped");
  assert.equal(await user.value("#grid"), HARD);
  await user.press("Solve again");
  assert.equal(await page.textContent("#headline"), "Solving…");
  await page.click("#stop-solving");
  await user.fill("#rules", '{moves: "any", hp: 900, effort: 1}');
  assert.equal(await user.text("#status"), "winnable");
  assert.match(await user.text("#headline"), /perhaps more/);
  await user.query("SELECT dungeon_random(40, 40, -30, 8, 1)");
  await user.press("Open");
  await user.fill("#rules", '{moves: "any", hp: 45, effort: 1}');
  await user.sees("unknown");
}, { url: linkTo(HARD, '{moves: "any", hp: 900, effort: 10000}') });

scenario("what matters shows its progress, and explains what is unknown", async (user, page) => {
  await user.query("SELECT dungeon_random(9, 9, -30, 12, 16)");
  await user.press("Open");
  await user.fill("#rules", '{moves: "any", effort: 1}');
  await user.press("What matters");
  await page.getByText(/^Trying each cell, at row \d+, col \d+…/).waitFor({ state: "attached" });
  assert.ok((await user.texts("#view td")).includes("unknown"));
  assert.match(await user.text("#view"), /marked \? and unknown, the search ran out/);
});
