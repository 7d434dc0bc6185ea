// The fields with which a table is read again. Its painting and its rules stay.

import { byId, showError, typed } from "./dom.js";
import { typingIn } from "./history.js";
import { lastVersionOf } from "./offers.js";
import { attend, engine } from "./opening.js";
import { NO_READING, commit, newOrigin, on, state, update } from "./store.js";

const NAMES = /** @type {const} */ (["legend", "skip"]);
const FAULT = /^(?:dungeon_from_csv: )?(?:(legend|skip): )?/;

/**
 * @param {string} message
 * @param {string} edited the field that gets it, unless it names the other
 */
function showFault(message, edited) {
  const [prefix, named = edited] = FAULT.exec(message) ?? [];
  const rest = message.slice(prefix?.length);
  for (const name of NAMES) showError(`csv-${name}`, name === named ? rest : "");
}

/**
 * Gives a function that opens the new reading.
 * @param {unknown} gesture
 */
async function reread(gesture) {
  const { reading: { offers, table = "" }, csv } = state;
  const old = offers.find(({ origin }) => origin.group?.startsWith("table"));
  const edited = old && (lastVersionOf(old.origin) ?? old.level);
  const { fresh, painted } =
    await engine.call("rereadTable", table, csv, old?.level.grid ?? "", edited?.grid ?? "");
  const origin = { ...newOrigin(), group: old?.origin.group ?? `table ${newOrigin().id}` };
  const offer = { label: "Table of numbers (CSV)", level: { grid: fresh, rules: "" }, origin };
  const others = offers.filter((each) => each !== old);
  return () => {
    update({ reading: { ...NO_READING, certain: true, offers: [offer, ...others], table } });
    commit({ grid: painted, rules: edited?.rules ?? "" }, { origin, gesture });
  };
}

export function startCsvForm() {
  for (const name of NAMES) {
    const field = typed(`csv-${name}`, HTMLInputElement);
    const gesture = typingIn(field);
    field.oninput = () => {
      update({ csv: { ...state.csv, [name]: field.value } });
      attend(() => reread(gesture()), (apply) => apply(), (message) => showFault(message, name));
    };
    on("csv", () => field.value !== state.csv[name] && (field.value = state.csv[name]));
  }
  on("reading", () => {
    byId("csv").hidden = state.reading.table === undefined;
    showFault("", "");
  });
}
