// Links and saved files, and that what they hold stays text.

import assert from "node:assert/strict";
import { PAGE } from "./browser.js";
import { linkTo, scenario, withoutPauses } from "./support.js";

const MARKUP = "</textarea></script><img src=beacon.png onerror=alert(1)>";
const ACTIVE_SVG = "<svg xmlns='http://www.w3.org/2000/svg' onload='alert(1)'>"
  + "<script>alert(2)</script><rect width='9' height='9'/></svg>";

scenario("a level travels by link, JSON and SVG", async (user, page) => {
  await user.fill("#grid", "[[-9007199254740993]]");
  await user.fill("[name=alive_at]", "0");
  await user.press("Copy link");
  await user.point(page.locator("#sql"));
  await page.keyboard.press("Control+a");
  await page.keyboard.press("Control+v");
  const link = await user.value("#sql");
  await user.press("New level");
  await page.goto("about:blank");
  await page.goto(link);
  await user.sees("exact", "9007199254740993");
  assert.match(String(await user.save("Save SVG")), /^<svg[^]*Needs 9007199254740993/);
  const json = String(await user.save("Save JSON"));
  assert.equal(json, '{"grid":[[-9007199254740993]],"rules":{"alive_at": 0}}\n');
  await page.goto(linkTo("[[-1]]").replace(/&rules.*/, ""));
  await page.locator("#answer[data-status=invalid]").waitFor();
  assert.match(await user.text("#rules-error"), /The link ends before its rules/);
  await user.open({ "level.json": json });
  await user.sees("exact", "9007199254740993");
});

scenario("a double click saves once", async (user) => {
  await user.sees("exact", "7");
  assert.equal((await user.saved(() => user.button("Save JSON").dblclick())).length, 1);
  assert.equal(await user.text("#notice"), "");
}, { before: withoutPauses });

scenario("links and files of 0.2.0 open, and its guesses are not called exact", async (user) => {
  await user.sees("exact", "4");
  const guessed = "// Guessed from the names. Correct the tiles, then delete this line.\n";
  const rules = `${guessed}{\n  "tiles": {\n    "@": "start",\n    "m": 0\n  }\n}`;
  await user.open({ "level.json": `${JSON.stringify({ grid: "@m", rules })}\n` });
  await user.sees("guessed", "1");
  await user.open({ "level.json": '{"grid":[[-2,null],[-3,1]],"rules":{"alive_at":0}}\n' });
  await user.sees("exact", "5");
  await user.open({ "level.json": '{"grid":[[-2]],"rules":null}\n' });
  assert.match(await user.text(".verdict"), /^\s*3 health needed /);
}, { url: `${PAGE}#grid=%5B%5B-1%2C+-2%5D%5D&rules=%7B%7D` });

scenario("markup in a link, a file or a query stays text", async (user, page) => {
  await user.sees("exact", "1");
  assert.ok((await user.text("#step")).includes(MARKUP));
  await user.open({ [MARKUP.replaceAll("/", "")]: "" });
  assert.match(await user.text("#open-error"), /<img src=beacon.png.* was not opened/);
  await user.fill("#grid", MARKUP);
  await user.sees("question");
  const svg = ACTIVE_SVG.replaceAll("'", "''");
  assert.deepEqual(await user.query(`SELECT '${MARKUP}' AS "${MARKUP}", '${svg}'`), [MARKUP]);
  await page.click("#results img");
  await page.locator("#viewed img").evaluate((image) => image.decode());
  assert.equal(await page.locator("svg, img:not([src^='data:'])").count(), 0);
  assert.equal(await page.locator("script").count(), 1);
  assert.match(await page.getAttribute("meta[http-equiv]", "content"), /^default-src 'none'/);
}, {
  url: linkTo("..", JSON.stringify({ title: MARKUP, hero: { [MARKUP]: 1 }, tiles: { ".": 0 } })),
});
