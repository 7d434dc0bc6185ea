// The fields for the common rules. They write the rules' text, and the extension judges that.

import { changeRules } from "../rules.js";
import { typed } from "./dom.js";
import { change } from "./edits.js";
import { wholeNumber } from "./palette.js";
import { current, on } from "./store.js";

/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

const form = typed("rule-fields", HTMLFieldSetElement);
const fields = /** @type {Field[]} */ ([...form.elements]);

/**
 * @param {Field} field
 * @returns {field is HTMLInputElement & { type: "checkbox" }}
 */
function isCheckbox(field) {
  return field.type === "checkbox";
}

/** @param {string} text such as `1, 2`, or `[1, 2], [3, 4]` */
function placesJson(text) {
  const place = String.raw`\[\d{1,9}(,\d{1,9})+\]`;
  const plain = text.replace(/(?<=\d) +(?=\d)/g, ",").replaceAll(" ", "");
  const pattern = new RegExp(`^(${place}|\\[${place}(,${place})*\\])$`);
  return [plain, `[${plain}]`].find((json) => pattern.test(json) && !/\b0\d/.test(json));
}

/**
 * What is not well formed goes in as a string, so that it is kept and gets its message.
 * @param {Field} field
 */
function jsonOf(field) {
  if (isCheckbox(field)) return field.checked ? "true" : null;
  const text = field.value.trim();
  if (!text) return null;
  const { kind } = field.dataset;
  const formed = kind === "number" ? wholeNumber(text) : kind === "place" && placesJson(text);
  return formed || JSON.stringify(text);
}

/**
 * @param {Field} field
 * @param {string | undefined} json
 */
function show(field, json = '""') {
  if (isCheckbox(field)) field.checked = json === "true";
  else if (json === '"right_down"') field.value = "";
  else field.value = json[0] === '"' ? JSON.parse(json) : json.replace(/^\[(.*)\]$/, "$1");
}

function draw() {
  const rules = current.layout?.rules;
  form.disabled = !rules;
  if (!current.layout) return;
  form.classList.toggle("unreadable", !rules);
  for (const field of fields) {
    const json = rules?.members.get(field.name);
    if (jsonOf(field) !== (json ?? null)) show(field, json);
  }
}

export function startRulesForm() {
  on("layout", draw);
  for (const field of fields) {
    field.oninput = () => {
      const rules = current.layout?.rules;
      if (rules) change({ rules: changeRules(rules, { [field.name]: jsonOf(field) }) }, field);
    };
  }
}
