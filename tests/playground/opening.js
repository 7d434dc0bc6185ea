// Pasted text, files and folders.

import assert from "node:assert/strict";
import { IS_FIREFOX } from "./browser.js";
import { CLASSIC, linkTo, sample, samplePath, scenario } from "./support.js";

scenario("grids open in every spelling", async (user) => {
  await user.paste("let g = vec![vec![-1i32, -4]];");
  await user.sees("exact", "6");
  await user.drop("ncols 2\nnrows 1\ncellsize 30\n-1 -2");
  await user.sees("exact", "4");
  const files = [
    ["cellar.csv", sample("cellar.csv"), "7"],
    ["tabs.tsv", "-1\t-7\n-9\t0", "9"],
    ["utf16.json", Buffer.from("\uFEFF[[-10]]", "utf16le"), "11"],
    ["utf32.json", Buffer.from(Uint32Array.from([0xFEFF, ...Buffer.from("[[-1]]")]).buffer), "2"],
    ["jsonb", Buffer.from("4b3b232d32", "hex"), "3"],
    ["packed", Buffer.from("9D44474E010100000100000002000000FFFD", "hex"), "5"],
  ];
  for (const [name, content, best] of files) {
    await user.open({ [name]: content });
    await user.sees("exact", best);
  }
  await user.open({ "rules.json": "{alive_at: 5}", "grid.json": "[[0]]" });
  await user.sees("exact", "5");
  await user.open({ "cave.png": sample("cave.png") });
  assert.match(await user.text("#open-error"), /cave.png was not opened/);
  await user.open({ "latin.csv": Buffer.from("Höhle\n-1,-2", "latin1") });
  assert.match(await user.text("#open-error"), /latin.csv was not opened.*UTF-8/);
  await user.sees("exact", "5");
  await user.paste("-0.5,-1.2");
  await user.sees("exact", "5");
  await user.fill("#csv-legend", "{default: {times: 10}}");
  await user.sees("exact", "18");
});

scenario("what is no level is refused with its cause, and the level stays", async (user) => {
  const refused = [
    ["ragged.json", "[[1,2],[3]]", /row 1 has 1 cell/],
    ["ragged.py", "grid = [[1,2],[3]]", /row 1 has 1 cell/],
    ["ragged.csv", "1,2,3\n4,5\n6,7,8", /has 2 /],
    ["ragged.txt", "@..\n.X", /no rectangle: row 1 has 2 cells, but row 0 has 3\.$/],
    ["empty.txt", "", /It is empty/],
    ["page.html", "<!DOCTYPE html>\n<p>a[[1]]", /HTML/],
    ["part.html", "<table><tr><td>1</td></tr></table>", /HTML/],
    ["level.svg", '<?xml version="1.0"?>\n<svg xmlns="a"><rect/></svg>', /an SVG picture/],
    ["package.json", '{"name": "game"}', /JSON object is not a grid/],
    ["rocks.tsx", sample("mine/art/rocks.tsx"), /tileset/],
    ["zstd.tmx", String(sample("cave.tmx")).replace("zlib", "zstd"), /zstd/],
    ["ford.tmx", sample("mine/maps/ford.tmx"), /is not at hand: open the two together/],
    ["drop.sql", `${"/* note */\r\n".repeat(40)}-- note\r\nDROP TABLE t;`, /SQL/],
    ["rank.sql", "-- Ranks them.\nSELECT dungeon_min_hp('[[-1]]');", /SQL/],
  ];
  for (const [name, content, cause] of refused) {
    await user.open({ [name]: content });
    assert.ok((await user.text("#open-error")).startsWith(`${name} was not opened. `), name);
    assert.match(await user.text("#open-error"), cause);
    assert.deepEqual([await user.value("#grid"), await user.value("#rules")], [CLASSIC, "{hp: 8}"]);
  }
  assert.match(await user.value("#sql"), /^-- Ranks them/m);
  await user.paste("some words");
  await user.sees("exact", "36");
}, { url: linkTo(CLASSIC, "{hp: 8}") });

scenario("a choice is offered, and nothing is guessed unasked", async (user) => {
  await user.paste("2 2\n-1 -2\n-3 -4");
  await user.sees("exact", "7");
  assert.match(await user.text("#notes"), /may be cells or the size of what follows/);
  await user.fill("#csv-skip", "0");
  await user.sees("exact", "3");
  await user.paste("  @#X\n  .#.");
  await user.sees("question");
  await user.press("Accept the guesses");
  await user.sees("unwinnable");
  assert.equal(await user.text("#size"), "2 × 3");
  await user.paste("#####\n#@ X#\n###");
  await user.press("Map, with short lines filled with floor", "Accept the guesses");
  await user.sees("exact", "1");
});

scenario("a judge's cases keep their painting and share their rules", async (user) => {
  await user.paste("2\n1 3\n0 -4 0\n2 2\n-1 5\n-6 -2");
  await user.sees("exact", "5");
  await user.paint("-10 harms 10", [0, 0]);
  await user.set("Alive at", "0");
  await user.set("Goal", "0, 0");
  await user.press("Judge's case 2");
  await user.sees("exact", "1");
  assert.equal(await user.value("#rules"), '{"alive_at": 0}');
  await user.open({ "other.json": "[[-1]]" });
  await user.press("Undo", "Judge's case 1");
  await user.sees("exact", "10");
});

scenario("another legend keeps the painting and the rules", async (user) => {
  await user.open({ "pit.csv": "-1,-2\n-3,-4", "pit.json": "{alive_at: 0}" });
  await user.paint("0 floor", [1, 1]);
  await user.fill("#csv-legend", "{default: {times:");
  assert.notEqual(await user.text("#csv-legend-error"), "");
  await user.fill("#csv-legend", "{default: {times: 10}}");
  await user.sees("exact", "30");
  assert.deepEqual(await user.errors(), []);
  await user.fill("#csv-skip", "1");
  assert.equal(await user.value("#grid"), "[[-30,0]]");
  await user.press("Undo");
  assert.equal(await user.value("#csv-skip"), "");
  await user.sees("exact", "30");
});

scenario("a spreadsheet's cells paste as numbers or as a map", async (user) => {
  await user.paste("-1\t-7\r\n-9\t0\r\n", { asSpreadsheet: true });
  await user.sees("exact", "9");
  for (const text of ["@\t#\t.\r\n.\t.\tX\r\n", "@,#,.\n.,.,X", "@;#;.\n.;.;X"]) {
    await user.press(/Classic/);
    await user.paste(text, { asSpreadsheet: true });
    assert.equal(await user.value("#grid"), "@#.\n..X");
  }
  await user.paste("@ . X\n. # .");
  await user.press("Map in cells");
  assert.equal(await user.value("#grid"), "@.X\n.#.");
  await user.paste("@\t\tX\n#\t#\t#");
  await user.press("Accept the guesses");
  assert.match(await user.text("#reason"), /Route: RR$/);
});

scenario("towers and editors' files open with their rules", async (user) => {
  await user.open({ "tower.txt": sample("tower.txt"), "tower.json": sample("tower.json") });
  await user.sees("exact", "112");
  await user.open({ "tiles.json5": sample("tiles.json5"), "cave.tmx": sample("cave.tmx") });
  await user.sees("exact", "9");
  assert.equal((await user.texts("#board .lock b")).join(), "Door,Door");
  await user.open({ "manor.json5": sample("manor.json5"), "manor.ldtk": sample("manor.ldtk") });
  await user.sees("exact", "13");
  assert.equal(await user.text("#size"), "12 × 17");
  const layers = [{ type: "tilelayer", name: "Mud", width: 2, height: 1, data: [1, 1] }];
  const map = JSON.stringify({ width: 2, height: 1, layers });
  await user.open({ "bog.tmj": map, "rules.json": "{tiles: {Mud: -2}}" });
  await user.sees("exact", "5");
});

scenario("another level of a project keeps the corrected tiles", async (user, page) => {
  await user.open({ "yard.ldtk": sample("yard.ldtk") });
  await user.sees("question");
  assert.deepEqual(await user.errors(), []);
  await user.press("Accept the guesses", "All are floor");
  await user.fill("#rules", (await user.value("#rules")).replace("-5", "-6"));
  await page.selectOption("#level-choice", "Shed");
  await user.sees("exact", "13");
  assert.equal(await user.text("#size"), "1 × 3");
});

scenario("files that come together are a bundle", async (user) => {
  const names = ["maps/ford.tmx", "art/rocks.tsx", "art/orc.tx"];
  const files = names.map((name) => [name.split("/")[1], sample(`mine/${name}`)]);
  await user.open(Object.fromEntries(files));
  assert.ok((await user.texts("#question-list code")).includes("Lava"));
  await user.open({ "tiles.json5": sample("tiles.json5") });
  await user.sees("exact", "7");
});

scenario("files that come together get only their own rules", async (user) => {
  const grid = "[[-4,20,-9]]";
  await user.open({
    "a.txt": grid, "a.json": "{}", "b.txt": grid, "b.rules.json": "{max_hp: 9}", "c.txt": grid,
    "d.json": `{"grid": ${grid}, "rules": {"alive_at": 0}}`, "e.txt": grid,
  });
  await user.sees("exact", "5");
  await user.press("b.txt");
  await user.sees("unwinnable");
  await user.press("c.txt");
  await user.set("Alive at", "3");
  await user.press("d.json");
  await user.sees("exact", "4");
  await user.press("e.txt");
  await user.sees("exact", "5");
  await user.open({ "a.txt": grid, "x.json": "{hp: 9}", "y.json": "{hp: 8}" });
  assert.match(await user.text("#open-error"), /^x.json was not opened. It holds rules/);
});

scenario("rules with a mistake are not passed over", async (user) => {
  for (const [name, rules] of [["a.json", "{max_hpp: 9}"], ["rules.json5", "{max_hp: 9"]]) {
    await user.press(/Classic/);
    await user.open({ "a.txt": "[[-4,20,-9]]", [name]: rules });
    await user.sees("invalid");
    assert.equal(await user.value("#rules"), rules);
  }
  await user.open({ "a.csv": "-1,-2", "a.json": "// a level too\n[[-8]]" });
  await user.press("a.json");
  await user.sees("exact", "9");
});

scenario("a new map is not given another's goal unasked", async (user) => {
  await user.press(/Keys$/);
  await user.set("Goal", "1, 0");
  await user.paste("@mm.\n.mmX");
  assert.match(await user.text("#notes"), /^The rules in use have goal/);
  await user.press("Map, with only their tiles");
  await user.sees("exact", "13");
});

scenario("maps open with a title, with gaps, or on one line", async (user) => {
  for (const title of ["Level 10\n", "The Crypt\r\n\r\n"]) {
    await user.press(/Classic/);
    await user.paste(`${title}#######\n#@...X#`);
    assert.equal(await user.value("#grid"), "#######\n#@...X#");
    assert.match(await user.text("#notes"), /seems to be a title/);
  }
  await user.press(/Classic/);
  await user.paste("Smmm\n#..#\n#..X");
  await user.sees("exact", "7");
  await user.press("With its first line");
  assert.equal(await user.text("#size"), "3 × 4");
  await user.paste("@   #\n#   X");
  await user.press("Map with its separators as floor", "Accept the guesses");
  await user.sees("exact", "1");
  await user.fill("#grid", "@.k.x");
  await user.sees("question");
  assert.deepEqual(await user.errors(), []);
});

scenario("a folder offers its levels", async (user, page) => {
  await user.sees("exact", "7");
  await page.setInputFiles("#folder", samplePath("mine"));
  await user.press("mine/maps/shaft.tmx");
  assert.deepEqual(await user.errors(), []);
  await user.open({ "tiles.json5": sample("tiles.json5") });
  await user.open({ "empty.txt": "" });
  await user.press("mine/maps/ford.tmx");
  await user.sees("exact", "7");
  await page.setInputFiles("#folder", samplePath("keep"));
  await user.press("keep/gatehouse.txt");
  assert.equal(await user.value("#rules"), String(sample("keep/rules.json5")));
  await user.sees("exact", "1");
}, { skip: IS_FIREFOX && "Playwright cannot hand Firefox a folder" });

scenario("a dropped folder does too", async (user, page) => {
  await user.sees("exact", "7");
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [samplePath("mine")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 30, data });
  }
  await user.press("mine/maps/ford.tmx");
  assert.ok((await user.texts("#question-list code")).includes("Lava"));
}, { skip: IS_FIREFOX && "Playwright cannot hand Firefox a folder" });

scenario("a large level is seen through a window", async (user, page) => {
  await user.open({ "large.json": JSON.stringify(Array(300).fill(Array(300).fill(-1))) });
  await user.sees("exact", "600");
  assert.ok(await page.locator("#board .swatch").count() < 1000);
  await user.cell(0, 0).click();
  await user.sees("exact", "609");
});
