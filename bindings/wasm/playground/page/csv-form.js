// The fields with which a table is read again. Its painting and its rules stay.

import { byId, showError, typed } from "./dom.js";
import { typingIn } from "./history.js";
import { isInUse } from "./offers.js";
import { attend, engine } from "./opening.js";
import { NO_READING, commit, current, newOrigin, on, state, update } from "./store.js";

/** @import { CsvOptions } from "../types.js" */

const FAULT = /^(?:dungeon_from_csv: )?(?:(legend|skip): )?/;

const fields = {
  legend: typed("csv-legend", HTMLInputElement),
  skip: typed("csv-skip", HTMLInputElement),
};

/** The offer of the level in use, if that is a table and no other text awaits options. */
function tableInUse() {
  const { reading, lists } = state;
  const offer = [reading.offers, ...lists].flat().find(isInUse);
  return reading.table === undefined && offer?.table !== undefined ? offer : null;
}

/**
 * @param {string} message
 * @param {string} [edited] the field that gets it, unless it names the other
 */
function showFault(message, edited) {
  const [prefix, named = edited] = FAULT.exec(message) ?? [];
  const rest = message.slice(prefix?.length);
  for (const name in fields) showError(`csv-${name}`, name === named ? rest : "");
}

/**
 * Opens the text that could not be read without options.
 * @param {string} grid
 * @param {CsvOptions} csv
 * @param {unknown} gesture
 */
function openTable(grid, csv, gesture) {
  const { table, tableRules: rules = "" } = state.reading;
  const offer = { label: "Table", level: { grid, rules }, origin: { ...newOrigin(), csv }, table };
  commit(offer.level, { origin: offer.origin, gesture });
  update({ reading: { ...NO_READING, certain: true, offers: [offer] } });
}

/**
 * @param {string} edited
 * @param {unknown} gesture
 */
function reread(edited, gesture) {
  const csv = { legend: fields.legend.value, skip: fields.skip.value };
  const table = tableInUse()?.table;
  const { level, origin } = current;
  const work = () => (table === undefined
    ? engine.call("tableGrid", state.reading.table ?? "", csv)
    : engine.call("rereadTable", table, csv, origin.csv, level.grid));
  attend(work, (grid) => {
    showFault("");
    if (table === undefined) openTable(grid, csv, gesture);
    else commit({ ...current.level, grid }, { origin: { ...origin, csv }, gesture });
  }, (message) => showFault(message, edited));
}

function draw() {
  const offer = tableInUse();
  byId("csv").hidden = !offer && state.reading.table === undefined;
  if (byId("csv").contains(document.activeElement)) return;
  fields.legend.value = offer && current.origin.csv?.legend || "";
  fields.skip.value = offer && current.origin.csv?.skip || "";
  showFault("");
}

export function startCsvForm() {
  for (const [name, field] of Object.entries(fields)) {
    const gesture = typingIn(field);
    field.oninput = () => reread(name, gesture());
  }
  on("reading", draw);
  on("level", draw);
}
