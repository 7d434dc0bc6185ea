// The page is built from elements and text nodes only, so nothing that it is given becomes markup.

const NOTICE_MS = 8000;

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function typed(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`#${id} is no ${type.name}`);
  return found;
}

/** @param {string} id */
export function byId(id) {
  return typed(id, HTMLElement);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} label
 * @param {(event: MouseEvent) => void} onclick
 */
export function button(label, onclick) {
  return make("button", { type: "button", onclick }, label);
}

/**
 * Marks one button of a group as the chosen one.
 * @param {Element} group
 * @param {Element | null | undefined} chosen
 */
export function press(group, chosen) {
  for (const each of group.querySelectorAll("button")) each.ariaPressed = String(each === chosen);
}

/**
 * A table in a frame that scrolls, also by keyboard.
 * @param {string[]} columns
 * @param {(Node | string)[][]} rows
 */
export function table(columns, rows) {
  const head = make("tr", {}, ...columns.map((name) => make("th", { scope: "col" }, name)));
  const body = rows.map((row) => make("tr", {}, ...row.map((cell) => make("td", {}, cell))));
  const whole = make("table", {}, make("thead", {}, head), make("tbody", {}, ...body));
  return make("div", { className: "frame", tabIndex: 0, role: "group", ariaLabel: "Table" }, whole);
}

/**
 * Shows an error beside its input, or none. All errors are reported in this way.
 * @param {string} id of the input
 * @param {string} message
 */
export function showError(id, message) {
  byId(id).ariaInvalid = String(message !== "");
  byId(`${id}-error`).textContent = message;
}

/** @param {string} text */
export function hint(text) {
  return make("p", { className: "hint" }, text);
}

/**
 * A hint for each that is a text.
 * @param {(string | false)[]} texts
 */
export function hints(...texts) {
  return texts.flatMap((text) => (text ? [hint(text)] : []));
}

let noticeTimer = 0;

/**
 * Says for a while what a button has done. The notice floats, and so moves nothing.
 * @param {string} text
 */
export function tell(text) {
  byId("notice").textContent = text;
  clearTimeout(noticeTimer);
  if (text) noticeTimer = setTimeout(() => tell(""), NOTICE_MS);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Rebuilds an element's children only if what they show has changed, so that focus stays.
 * @param {HTMLElement} element
 * @param {string} shown
 * @param {() => (Node | string)[]} build
 */
export function refill(element, shown, build) {
  if (element.dataset.shown === shown) return;
  element.dataset.shown = shown;
  element.replaceChildren(...build());
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
