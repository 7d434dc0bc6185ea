// Fields that each stand for one value in the rules. They write the rules' text, the extension
// judges that, and its complaint comes back to the field in the words of its label.

import { readRules, ruleAt, setRule, writeValue } from "../rules.js";
import { make, showError, typed } from "./dom.js";
import { change } from "./edits.js";
import { typingIn } from "./history.js";
import { current, on } from "./store.js";
import { wholeNumber } from "./tiles.js";

/** @import { Path } from "../types.js" */
/** @typedef {HTMLInputElement | HTMLSelectElement} Field */
/**
 * @typedef {object} Binding
 * @property {Path} path
 * @property {string} label
 * @property {(text: string) => string} [completed] the rules with the tile that the field is in
 */

/** @type {Record<string, string>} */
const FORM_WORDS = {
  "max_hp": "Max health", "alive_at": "Alive at", "end_hp": "End health", "hp": "Start health",
  '"moves":"any"': "Moves: four ways",
};

/** The advice that follows this is for tables. */
const FRACTION = /is a fraction.*/;

let shownFault = "";

/** @type {WeakMap<Element, Binding>} */
const bindings = new WeakMap();

/**
 * @param {Field} field
 * @returns {field is HTMLInputElement & { type: "checkbox" }}
 */
function isCheckbox(field) {
  return field.type === "checkbox";
}

function boundFields() {
  const fields = /** @type {Field[]} */ ([...document.querySelectorAll(".fields [id]")]);
  return fields.flatMap((field) => {
    const binding = bindings.get(field);
    return binding ? [{ field, ...binding }] : [];
  });
}

/**
 * A sentence of the extension's, with the rules called as the form calls them. What is in quotes
 * is the user's, and stays.
 * @param {string} sentence
 */
export function inFormWords(sentence) {
  return sentence.replace(/"moves":"any"|"[^"]*"|\b(\w+_hp|alive_at|hp)\b/g,
    (word) => FORM_WORDS[word] ?? word);
}

/**
 * What the fault says of the value at the path, or null if it is about another.
 * @param {string} fault
 * @param {Path} path
 */
function faultAt(fault, path) {
  let rest = fault;
  for (const key of ["rules", ...path]) {
    const spelling = [`[${key}]`, JSON.stringify(key), String(key)]
      .find((each) => rest.startsWith(each) && /[:[ ]/.test(rest[each.length]));
    if (!spelling) return null;
    rest = rest.slice(spelling.length).replace(/^:? ?/, "");
  }
  return rest;
}

/**
 * Shows the extension's complaint about the level, or none, beside the input that it is about.
 * Gives it as it is worded there.
 * @param {string} fault
 */
export function showFault(fault) {
  let worded = "";
  shownFault = fault;
  for (const { field, path, label } of boundFields()) {
    const rest = worded ? undefined : faultAt(fault, path)?.replace(FRACTION, "is not whole");
    if (rest) worded = `${label}: ${path.length > 1 ? rest : inFormWords(rest)}`;
    showError(field.id, rest ? worded : "");
    if (rest && path[0] === "tiles") worded = `The tile ${path[1]}. ${worded}`;
  }
  const inRules = fault.startsWith("rules:");
  showError("rules", inRules && !worded ? fault : "");
  showError("grid", inRules ? "" : fault);
  return worded || fault;
}

/** @param {string} text such as `1, 2`, or `[1, 2], [3, 4]` */
function placesIn(text) {
  const plain = text.replace(/(?<=\d) +(?=\d)/g, ",");
  const list = /^[\d\s,[\]]+$/.test(plain) ? readRules(`{list: [${plain}]}`)?.list : undefined;
  return list?.length === 1 && Array.isArray(list[0]) ? list[0] : list?.length > 1 ? list : text;
}

/**
 * What is not well formed goes in as a string, so that it is kept and gets its message.
 * @param {Field} field
 * @param {Path} path
 */
function valueIn(field, path) {
  if (isCheckbox(field)) return field.checked || undefined;
  const text = field.value.trim();
  if (!text && path.length === 1) return undefined;
  if (field.dataset.kind === "place") return placesIn(text);
  const number = field.dataset.kind === "number" ? wholeNumber(text) : null;
  return number === null ? text : BigInt(number);
}

/**
 * @param {Field} field
 * @param {unknown} value
 */
function show(field, value = "") {
  if (isCheckbox(field)) field.checked = value === true;
  else if (typeof value === "string") field.value = value === "right_down" ? "" : value;
  else field.value = writeValue(value).replace(/^\[(.*)\]$/, "$1");
}

/**
 * Gives the paragraph for its error.
 * @param {Field} field
 * @param {Binding} binding
 */
function bind(field, binding) {
  const { path, completed = (text) => text } = binding;
  const isTyped = field instanceof HTMLInputElement && !isCheckbox(field);
  const gesture = isTyped ? typingIn(field) : () => undefined;
  bindings.set(field, binding);
  field.id = `rule ${writeValue(path)}`.replace(/\W/g, (mark) => `-${mark.codePointAt(0)}`);
  field.setAttribute("aria-describedby", `${field.id}-error`);
  field.oninput = () => {
    const text = completed(current.level.rules);
    change({ text: setRule(text, path, valueIn(field, path)) }, gesture());
  };
  return make("p", { id: `${field.id}-error`, className: "error" });
}

/**
 * A labelled field, and the paragraph for its error.
 * @param {Binding} binding
 * @param {"number" | "text"} kind
 */
export function fieldFor(binding, kind) {
  const field = make("input", { type: "text", autocapitalize: "off" });
  field.dataset.kind = kind;
  return [make("label", {}, binding.label, field), bind(field, binding)];
}

/** Brings all fields up to date, but leaves the spelling of those that are. */
export function showValues() {
  for (const { field, path, completed } of boundFields()) {
    field.disabled = !current.rules;
    if (field.disabled) continue;
    const rules = completed ? readRules(completed(current.level.rules)) : current.rules;
    const value = ruleAt(rules, path);
    if (writeValue(valueIn(field, path)) !== writeValue(value)) show(field, value);
  }
  showFault(shownFault);
}

export function startFields() {
  const form = typed("rule-fields", HTMLFieldSetElement);
  for (const field of /** @type {Field[]} */ ([...form.elements])) {
    const label = /** @type {HTMLElement} */ (field.parentElement);
    const words = [...label.childNodes].filter((node) => node instanceof Text).map((n) => n.data);
    label.after(bind(field, { path: [field.name], label: words.join("").trim() }));
  }
  on("level", showValues);
}
