// Links and saved files, and that what they hold stays text.

import assert from "node:assert/strict";
import { linkTo, scenario } from "./support.js";

const MARKUP = "</textarea></script><img src=beacon.png onerror=alert(1)>";
const ACTIVE_SVG = "<svg xmlns='http://www.w3.org/2000/svg' onload='alert(1)'>"
  + "<script>alert(2)</script><rect width='9' height='9'/></svg>";

scenario("a level travels by link, JSON and SVG", async (user, page) => {
  await user.fill("#grid", "[[-9007199254740993]]");
  await user.fill("[name=alive_at]", "0");
  await user.press("Copy link");
  await page.reload();
  await user.sees("exact", "9007199254740993");
  assert.match(await user.save("Save SVG"), /^<svg[^]*Needs 9007199254740993/);
  const json = await user.save("Save JSON");
  assert.equal(json, '{"grid":[[-9007199254740993]],"rules":{"alive_at":0}}\n');
  await page.goto(linkTo("[[-1]]").replace(/&rules.*/, ""));
  await page.locator("#answer[data-status=invalid]").waitFor();
  await user.open({ "level.json": json });
  await user.sees("exact", "9007199254740993");
});

scenario("markup in a link, a file or a query stays text", async (user, page) => {
  await user.sees("exact", "1");
  assert.ok((await user.text("#step")).includes(MARKUP));
  await user.open({ [MARKUP.replaceAll("/", "")]: MARKUP });
  await user.sees("invalid");
  assert.equal(await page.inputValue("#grid"), MARKUP);
  const svg = ACTIVE_SVG.replaceAll("'", "''");
  assert.deepEqual(await user.query(`SELECT '${MARKUP}' AS "${MARKUP}", '${svg}'`), [MARKUP, ""]);
  await page.click("#results img");
  await page.locator("#viewed img").evaluate((image) => image.decode());
  assert.equal(await page.locator("svg, img:not([src^='data:'])").count(), 0);
  assert.equal(await page.locator("script").count(), 1);
  assert.match(await page.getAttribute("meta[http-equiv]", "content"), /^default-src 'none'/);
}, {
  url: linkTo("..", JSON.stringify({ title: MARKUP, hero: { [MARKUP]: 1 }, tiles: { ".": 0 } })),
});
