// Making a level without writing JSON.

import assert from "node:assert/strict";
import { DESK, PHONE, linkTo, scenario } from "./support.js";

for (const device of [DESK, PHONE]) {
  const { width } = device.viewport;
  scenario(`a level is made, mended and shared at ${width} px`, async (user, page, newTab) => {
    await user.press("New level", "− Row", "− Row", "− Col", "− Col");
    await user.paint("# wall", [1, 0], [1, 2], [1, 3], [1, 4]);
    await user.paint("↓ ledge ↓", [1, 1]);
    await user.paint("D door", [2, 3]);
    await user.paint("m monster", [0, 3]);
    assert.match(await user.text("#view"), /^Cannot be won/);
    await user.paint("k key", [0, 4]);
    assert.equal(await user.value("#grid"), "@..mk\n#↓###\n...DX");
    // The monster takes two hits, and strikes once for 6.
    await user.sees("exact", "7");
    assert.match(await user.text("#view"), /^Soft lock/);
    assert.equal(await page.getAttribute("#board .faulty", "id"), "cell-0,1,1");
    await user.press("Play it");
    await page.getByText("Step 2 of 2.").waitFor();
    assert.equal(await page.getAttribute("#board .hero", "id"), "cell-0,1,1");
    await user.paint("k key", [2, 0]);
    assert.match(await user.text("#view"), /^Nothing is wrong/);
    await user.press("Copy link");
    assert.match(await user.text("#notice"), /^The link is copied/);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth) <= width);
    const friend = await newTab(page.url());
    await friend.sees("exact", "1");
    assert.equal(await friend.value("#grid"), "@..mk\n#↓###\nk..DX");
  }, { device });
}

scenario("the numbers of a tile and of the hero are edited", async (user) => {
  await user.press("New level", ...Array(4).fill("− Row"));
  await user.paint("m monster", [0, 3]);
  await user.set("Health", "50");
  await user.sees("exact", "25");
  await user.fill("#hero-fields input", "25");
  await user.sees("exact", "7");
  await user.press("Add another kind");
  await user.fill("#tile-fields label:has-text('Attack') input", "30");
  await user.point(user.cell(0, 5));
  await user.sees("exact", "37");
  await user.paint("$ gold", [0, 1]);
  await user.paint("% shop", [0, 2]);
  await user.sees("exact", "17");
  await user.set("Price gold", "11");
  await user.sees("exact", "37");
  assert.equal(await user.value("#grid"), "@$%m.aX");
});

scenario("floors come with their stairs, and go again", async (user) => {
  await user.press("+ Floor");
  assert.equal(await user.value("#grid"), "a>.\n\n.<.");
  await user.paint("X goal", [0, 0, 1]);
  await user.press("+ Floor");
  assert.equal(await user.value("#grid"), "a>.\n\nX<>\n\n..<");
  await user.sees("exact", "3");
  await user.press("− Floor", "Floor 0", "− Floor");
  assert.match(await user.text("#notice"), /^The rule start refers to this floor/);
  assert.equal(await user.value("#grid"), "a>.\n\nX<>");
}, { url: linkTo("[[-2,0,0]]", "{start: [0, 0]}") });

scenario("stairs and the goal move in when their row goes", async (user) => {
  await user.press("New level", "+ Floor", "− Row", "Floor 0", "− Row");
  assert.equal(await user.value("#grid"),
    "@......\n.......\n.......\n.....>X\n\n.......\n.......\n.......\n.....<.");
});

scenario("a plain grid takes other tiles, and keeps its numbers", async (user) => {
  await user.press("Keys, monsters…");
  await user.sees("exact", "7");
  await user.paint("D door", [2, 2]);
  await user.sees("unwinnable");
});

scenario("a tile without a meaning is a question", async (user, page) => {
  await user.fill("#grid", "@.k.>\n\n<.D.mX");
  await user.sees("question");
  assert.deepEqual(await user.errors(), []);
  await user.press("key?");
  await page.getByLabel("What is m?").selectOption("trap");
  assert.deepEqual(await user.texts("#question-list code"), ["@", ".", ">", "<", "D", "X"]);
  await user.sees("question");
  await user.press("Accept the guesses");
  await user.sees("exact", "6");
  await user.fill("#grid", "@qX");
  assert.equal(await user.text("#headline"), "What is q?");
  assert.ok(await user.button("Accept the guesses").isDisabled());
});

scenario("the board shows overrides, and paints over them", async (user) => {
  await user.sees("exact", "10");
  assert.match(await user.cell(0, 1).getAttribute("title"), /harms 9/);
  await user.paint(". floor", [0, 1]);
  await user.sees("exact", "1");
}, { url: linkTo("...", '{tiles: {".": 0}, overrides: [{at: [0, 1], tile: -9}]}') });
