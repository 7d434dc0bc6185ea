// Shows the results of the console's queries, and saves them.

import { MOST_ROWS } from "../limits.js";
import { button, counted, hint, make, table } from "./dom.js";
import { pictureOf } from "./picture.js";
import { download, once } from "./saving.js";

/** @import { Table, Value } from "../types.js" */

const MOST_CHARACTERS = 4000;
const MOST_BYTES = 32;

/** @param {Uint8Array} bytes */
function hex(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * A long value shows its beginning until the rest is asked for.
 * @param {Value} value
 * @returns {Node[]}
 */
function nodesOf({ type, data }) {
  const isText = typeof data === "string";
  if (isText && /^\s*(<\?xml[^>]*>\s*)?<svg[\s>]/.test(data)) {
    return [pictureOf(data), button("Save", once(() => download("picture.svg", data)))];
  }
  const most = isText ? MOST_CHARACTERS : MOST_BYTES;
  const spelt = (/** @type {number} */ length) =>
    (isText ? data.slice(0, length) : `x'${hex(data.subarray(0, length))}'`);
  const shown = make("span", { className: type }, type === "null" ? "NULL" : spelt(most));
  if (data.length <= most) return [shown];
  shown.append("…");
  const whole = button(`Show all ${counted(data.length, isText ? "character" : "byte")}`, () => {
    shown.textContent = spelt(data.length);
    whole.remove();
  });
  const name = isText ? "value.txt" : "value.bin";
  return [shown, whole, button("Save", once(() => download(name, data)))];
}

/**
 * As in the sqlite3 shell, NULL is an empty field. A BLOB is written in hexadecimal.
 * @param {string[]} columns
 * @param {Value[][]} rows
 */
function csvOf(columns, rows) {
  const quoted = (/** @type {string} */ text) => `"${text.replaceAll('"', '""')}"`;
  const fieldOf = (/** @type {Value} */ { type, data }) =>
    (typeof data !== "string" ? hex(data) : type === "text" ? quoted(data) : data);
  return [columns.map(quoted), ...rows.map((row) => row.map(fieldOf))]
    .map((fields) => `${fields.join()}\r\n`).join("");
}

/**
 * @param {Table} result
 * @param {(value: Value) => void} open opens a value that is a level
 * @param {(sql: string) => Promise<Value[][] | undefined>} allRows
 */
export function resultNode({ columns, rows, rest }, open, allRows) {
  const shown = rows.slice(0, MOST_ROWS);
  const cellOf = (/** @type {Value} */ value) =>
    make("div", {}, ...nodesOf(value), ...value.grid ? [button("Open", () => open(value))] : []);
  const count = counted(shown.length, "row");
  const hasMore = rest !== null || rows.length > shown.length;
  const caption = hasMore ? `The first ${count}. There are more.` : count;
  const save = button("Save CSV", once(async () => {
    const all = rest ? await allRows(rest) : rows;
    if (all) download("result.csv", csvOf(columns, all));
  }));
  return make("div", { className: "result" }, table(columns, shown.map((row) => row.map(cellOf))),
    make("div", { className: "bar" }, save, hint(caption)));
}
