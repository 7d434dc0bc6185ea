// Reads and changes the text of rules. A change is spliced in, so comments and layout stay.
// Whether the rules make sense is for the extension to say.

import { parseExpressionAt } from "acorn";

/** @import { Node } from "acorn" */
/** @import { Path, Rules } from "./types.js" */
/** @typedef {Node & Record<string, any>} Syntax */

/** The rules of the extension, for telling a file of rules from a level. */
const RULE_NAMES = [
  "start", "goal", "max_hp", "alive_at", "end_hp", "hp", "route", "moves", "terrain", "tiles",
  "hero", "overrides", "level", "world", "effort", "title", "show",
];

/** The rules that mean something only for one level. */
const PLACE_RULES = ["start", "goal", "route", "overrides", "level", "world"];

/** What a new map begins with. */
export const FREE_RULES = '{"moves": "any"}';

const STRING = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/.source;
const COMMENT = /\/\/.*|\/\*[^]*?\*\//.source;

/** The extension takes `-5` or `█` as a key without quotes, and JavaScript does not. */
const ODD_IN_KEY = new RegExp(`(${STRING}|${COMMENT})|-(?=\\d+\\s*:)|[^\\s!-~]`, "g");

/** The prototype of the rules' objects: no key is inherited, yet a misplaced one can be printed. */
const BARE = { __proto__: null, [Symbol.toPrimitive]: () => "{…}" };

/**
 * @param {unknown} value
 * @returns {value is Record<string, any>}
 */
export function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * The syntax tree, and the text with spaces in place of its comments. Throws if it has none.
 * @param {string} text
 */
function parse(text) {
  let bare = text;
  /** @type {(isBlock: boolean, comment: string, start: number, end: number) => void} */
  const onComment = (_, __, start, end) => {
    bare = bare.slice(0, start) + " ".repeat(end - start) + bare.slice(end);
  };
  const code = text.replace(ODD_IN_KEY, (_, kept) => kept ?? "_");
  const root = /** @type {Syntax} */ (parseExpressionAt(code, 0, { ecmaVersion: 2020, onComment }));
  if (bare.slice(root.end).trim()) throw new SyntaxError("text follows the rules");
  return { root, bare };
}

/**
 * @param {Syntax} property
 * @param {string} text
 */
function keyOf({ key }, text) {
  return typeof key.value === "string" ? key.value : text.slice(key.start, key.end);
}

/**
 * Whole numbers become BigInts, since a JavaScript number would round a 64-bit integer.
 * @param {Syntax} node
 * @param {string} text
 * @returns {any}
 */
function valueOf(node, text) {
  const { type, value, raw, operator } = node;
  if (type === "ArrayExpression") {
    return node.elements.map((/** @type {Syntax} */ element) => valueOf(element, text));
  }
  if (type === "ObjectExpression") {
    const object = Object.create(BARE);
    for (const property of node.properties) {
      if (keyOf(property, text) in object) throw new SyntaxError("a key is repeated");
      object[keyOf(property, text)] = valueOf(property.value, text);
    }
    return object;
  }
  if (type === "UnaryExpression" && operator === "-") return -valueOf(node.argument, text);
  if (type === "UnaryExpression" && operator === "+") return valueOf(node.argument, text);
  if (type !== "Literal") throw new SyntaxError("this is not JSON5");
  if (typeof value !== "number" || !Number.isInteger(value)) return value;
  return BigInt(/^(\d+|0x\w+)$/i.test(raw) ? raw : value);
}

/**
 * Null if the text is not an object in JSON5, or its `tiles` is not.
 * @param {string} text
 * @returns {Rules | null}
 */
export function readRules(text) {
  try {
    const rules = valueOf(parse(text.trim() ? text : "{}").root, text) ?? {};
    return isObject(rules) && (rules.tiles === undefined || isObject(rules.tiles)) ? rules : null;
  } catch {
    return null;
  }
}

/**
 * Whether the text is some rules, and not a level.
 * @param {string} text
 */
export function isRules(text) {
  // A look at the first key spares parsing a large level.
  const opening = text.slice(0, 10_000).replace(new RegExp(COMMENT, "g"), "");
  const first = /^\s*\{\s*["']?(\w+)/.exec(opening)?.[1] ?? "";
  const names = Object.keys(RULE_NAMES.includes(first) && readRules(text) || {});
  return names.length > 0 && names.every((name) => RULE_NAMES.includes(name));
}

/** @param {Rules | null} rules */
export function movesFreely(rules) {
  return (rules?.moves ?? "right_down") !== "right_down";
}

/**
 * @param {unknown} value
 * @returns {string}
 */
export function writeValue(value) {
  if (Array.isArray(value)) return `[${value.map(writeValue).join(", ")}]`;
  if (!isObject(value)) return typeof value === "string" ? JSON.stringify(value) : String(value);
  return `{${Object.entries(value).map((member) => member.map(writeValue).join(": ")).join(", ")}}`;
}

/**
 * What stands at the path, or undefined.
 * @param {any} rules
 * @param {Path} path
 */
export function ruleAt(rules, path) {
  return path.reduce((value, key) => value?.[key], rules);
}

/** @type {(text: string, start: number, end: number, insert?: string) => string} */
const splice = (text, start, end, insert = "") => text.slice(0, start) + insert + text.slice(end);

/**
 * Removes an item and one comma: `{a: 1, b: 2}` becomes `{b: 2}` or `{a: 1}`. An item that has a
 * line to itself takes that along.
 * @param {string} text
 * @param {string} bare
 * @param {Syntax} item a member of an object, or an element of an array
 */
function without(text, bare, { start, end }) {
  const after = end + bare.slice(end).search(/\S/);
  const before = bare.slice(0, start).trimEnd().length - 1;
  const hasComma = bare[after] === ",";
  const rest = hasComma ? splice(text, after, after + 1) : text;
  const isAlone = /(^|\n) *$/.test(text.slice(0, start)) && /^ *\r?\n/.test(rest.slice(end));
  const gap = isAlone ? /\r?\n *$/ : hasComma ? /$/ : /(?<![\n ]) *$/;
  const head = rest.slice(0, start).replace(gap, "");
  const tail = hasComma ? rest.slice(end).trimStart() : rest.slice(end);
  const joined = head + (isAlone ? rest.slice(end) : tail);
  return !hasComma && bare[before] === "," ? splice(joined, before, before + 1) : joined;
}

/**
 * Adds members at the end of an object, after any comment there: `{a: 1}` becomes `{a: 1, b: 2}`.
 * They get lines of their own if they are tiles, or if the closing brace has one.
 * @param {string} text
 * @param {string} bare
 * @param {Syntax} object
 * @param {string[]} members
 * @param {boolean} isTile
 */
function withMembers(text, bare, object, members, isTile) {
  const end = text.slice(0, object.end - 1).trimEnd().length;
  const last = object.properties.at(-1);
  const lineOf = (/** @type {number} */ at) => text.slice(text.lastIndexOf("\n", at) + 1, at);
  const isBroken = text.slice(object.start, object.end).includes("\n");
  const indent = isBroken && last && /^\s+/.exec(lineOf(last.start))?.[0] || "  ";
  const lead = isTile || text.slice(end, object.end).includes("\n") ? `\n${indent}` : last && " ";
  const lines = members.map((member) => (lead ?? "") + member).join();
  const added = splice(text, end, end, isTile && !isBroken ? `${lines}\n` : lines);
  const needsComma = last && !bare.slice(last.end, object.end).includes(",");
  return needsComma ? splice(added, last.end, last.end, ",") : added;
}

/**
 * The text with the value at the path set, or removed if it is undefined.
 * @param {string} text which readRules can read
 * @param {Path} path
 * @param {unknown} value
 * @returns {string}
 */
export function setRule(text, path, value) {
  if (/^\s*(null)?\s*$/.test(text)) text = "{}";
  const { root, bare } = parse(text);
  let node = root;
  for (const [depth, key] of path.entries()) {
    const isLast = depth === path.length - 1;
    const item = node.elements?.[key]
      ?? node.properties?.find((/** @type {Syntax} */ each) => keyOf(each, text) === key);
    if (!item && value === undefined) break;
    if (!item && !node.properties) {
      return setRule(splice(text, node.start, node.end, "{}"), path, value);
    }
    if (!item) {
      const member = `${writeValue(key)}: ${isLast ? writeValue(value) : "{}"}`;
      const added = withMembers(text, bare, node, [member], depth === 1 && path[0] === "tiles");
      return isLast ? added : setRule(added, path, value);
    }
    node = item.type === "Property" ? item.value : item;
    if (!isLast) continue;
    if (value === undefined) text = without(text, bare, item);
    else text = splice(text, node.start, node.end, writeValue(value));
  }
  return text.replace(/^\s*\{\s*\}\s*$/, "");
}

/**
 * @param {string} text
 * @param {Record<string, unknown>} changes a value for each rule to set, undefined to remove it
 */
export function setRules(text, changes) {
  return Object.entries(changes).reduce((rest, [key, value]) => setRule(rest, [key], value), text);
}

/**
 * Adds many tiles with one pass over the text.
 * @param {string} text
 * @param {[name: string, tile: unknown][]} tiles which the rules lack
 */
export function addTiles(text, tiles) {
  if (!tiles.length) return text;
  if (!readRules(text)?.tiles) text = setRule(text, ["tiles"], {});
  const { root, bare } = parse(text);
  const legend = root.properties.find((/** @type {Syntax} */ p) => keyOf(p, text) === "tiles");
  const members = tiles.map((member) => member.map(writeValue).join(": "));
  return withMembers(text, bare, legend.value, members, true);
}

/**
 * Rules for another level: these, but with that level's own places.
 * @param {string} text
 * @param {string} own
 */
export function withPlacesOf(text, own) {
  const [rules, places] = [readRules(text), readRules(own)];
  if (!rules || !places) return own;
  return PLACE_RULES.filter((name) => writeValue(rules[name]) !== writeValue(places[name]))
    .reduce((rest, name) => setRule(rest, [name], places[name]), text);
}
