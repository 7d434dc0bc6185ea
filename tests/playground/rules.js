// Reading the text of rules, and changing it without losing comments.

import assert from "node:assert/strict";
import { test } from "node:test";
import { readRules, setRule, writeValue } from "../../bindings/wasm/playground/rules.js";

test("rules are read as the extension reads them", () => {
  const text = "/* a */ {hp: 9007199254740993, 'a': [+1, -0x10, 6.0, 1.5,], tiles: {-5: '-5: x'},}";
  assert.equal(writeValue(readRules(text)),
    '{"hp": 9007199254740993, "a": [1, -16, 6, 1.5], "tiles": {"-5": "-5: x"}}');
  for (const blank of ["", " \n", "null"]) assert.equal(writeValue(readRules(blank)), "{}");
  const bad = ["{a: 1, a: 2}", "{a: b}", "{a: 1} x", "[1]", "{tiles: 5}", "{a: f()}", "// x"];
  for (const each of bad) assert.equal(readRules(each), null, each);
});

test("a change touches nothing else", () => {
  const cases = [
    ["", ["hp"], 5n, '{"hp": 5}'],
    ["{hp: 5 /* why */}", ["hp"], 6n, "{hp: 6 /* why */}"],
    ["{a: 1, // one\n}", ["b"], 2, '{a: 1, // one\n  "b": 2\n}'],
    ["{\n    a: 1 // one, two\n}", ["b"], 2, '{\n    a: 1, // one, two\n    "b": 2\n}'],
    ["{a: 1}", ["hero", "key"], 0, '{a: 1, "hero": {"key": 0}}'],
    ["{a: {b: [1, 2]}}", ["a", "b", 1], 3, "{a: {b: [1, 3]}}"],
    ["{tiles: {-5: 1}}", ["tiles", "-5"], null, "{tiles: {-5: null}}"],
    ["{hero: 5}", ["hero", "key"], 0, '{hero: {"key": 0}}'],
    ["{a: 1, b: 2}", ["a"], undefined, "{b: 2}"],
    ["{a: 1, b: 2}", ["b"], undefined, "{a: 1}"],
    ["{a: 1, b: 2}", ["c"], undefined, "{a: 1, b: 2}"],
    ["{a: [1, 2, 3]}", ["a", 1], undefined, "{a: [1, 3]}"],
    ["{\n  a: 1,\n  b: 2,\n}", ["a"], undefined, "{\n  b: 2,\n}"],
    ["{\n  a: 1, // one\n  b: 2}", ["b"], undefined, "{\n  a: 1 // one\n  }"],
    ["// why\n{a: 1}", ["a"], undefined, "// why\n{}"],
    ["{a: 1}", ["a"], undefined, ""],
  ];
  for (const [text, path, value, after] of cases) assert.equal(setRule(text, path, value), after);
});

test("any run of changes leaves rules that read as a plain object would", () => {
  let seed = 1;
  const pick = (items) => items[(seed = seed * 48271 % 2147483647) % items.length];
  const gap = () => pick(["", " ", "\n  ", " // c, }\n", "/* c, */", "\r\n"]);
  for (let round = 0; round < 500; round++) {
    const model = { a: 1, b: 2 };
    const tokens = ["{", "a:", "1", ",", "b: 2", pick(["", ","]), "}"];
    let text = tokens.map((token) => gap() + token).join("");
    for (let step = 0; step < 6; step++) {
      const [key, value] = [pick(["a", "b", "c"]), pick([undefined, undefined, 7])];
      if (value === undefined) delete model[key];
      else model[key] = value;
      text = setRule(text, [key], value);
      assert.equal(writeValue(readRules(text)), writeValue(model), text);
    }
  }
});
