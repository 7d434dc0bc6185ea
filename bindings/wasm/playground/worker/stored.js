// Finds the levels in the console's tables, and the rules that are stored with them.

import { FREE_RULES, isRules } from "../rules.js";
import { textOf } from "./decode.js";
import { MOST_OFFERS, offer, withLevel } from "./offers.js";
import { attempt, faultOf, outcome, quoteName, rows, withStatement } from "./sqlite.js";

/** @import { SqlValue } from "@sqlite.org/sqlite-wasm" */
/** @import { Offer } from "../types.js" */
/** @typedef {[column: string, stored: SqlValue][]} StoredRow */

const ROWS_SEARCHED = 1000;

/** @param {SqlValue | undefined} stored */
function storedText(stored) {
  if (stored instanceof Uint8Array) return outcome(() => textOf(stored)).found ?? "";
  return typeof stored === "string" ? stored : "";
}

/**
 * The text of a value that is a level, or undefined. Any text is some map, so it counts as one
 * only if its column's name or its lines suggest it.
 * @param {string} column
 * @param {SqlValue} stored
 */
export function gridIn(column, stored) {
  const grid = storedText(stored);
  if (!grid || /rules/i.test(column) && !/^dungeon_/.test(column)) return undefined;
  const floors = grid.trim().split(/(?:\r?\n){2,}/).map((floor) => floor.split(/\r?\n/));
  const isLevel = /^(grid|map|board|tower)s?$/i.test(column)
    || /^\s*(\[\s*\[|(<\?xml[^>]*>\s*)?<map)|"(layers|layerInstances)"/.test(grid)
    || floors.flat().length > 1
      && floors.every((lines) => lines.every((line) => line.length === lines[0].length))
    || /[[{]/.test(grid) && faultOf(grid) === null;
  return isLevel ? grid : undefined;
}

/**
 * The rules in a row, known by their column's name or by their keys, or undefined.
 * @param {StoredRow} row
 */
export function rulesIn(row) {
  const found = row.find(([column]) => /^rules$/i.test(column))
    ?? row.find(([, stored]) => isRules(storedText(stored)));
  return found && storedText(found[1]);
}

/**
 * Maps that are stored without rules share those that the user gives them.
 * @param {string} label
 * @param {string} grid
 * @param {string} rules
 */
function storedOffer(label, grid, rules) {
  if (rules || faultOf(grid) === null) return offer(label, grid, rules);
  return offer(label, grid, withLevel(grid, FREE_RULES), "stored maps");
}

/**
 * @param {string} table
 * @param {number} number
 * @param {StoredRow} row
 */
function rowOffers(table, number, row) {
  const name = row.find(([column]) => /^(name|title)$/i.test(column))?.[1] ?? `row ${number}`;
  return row.flatMap(([column, stored]) => {
    const grid = gridIn(column, stored);
    const label = `${String(name).slice(0, 60)} (${table}.${column})`;
    return grid ? [storedOffer(label, grid, rulesIn(row) ?? "")] : [];
  });
}

/**
 * The levels in the rows of all tables that a clause picks.
 * @param {(columns: string[]) => string} clauseFor
 * @param {string | Uint8Array | null} grid bound to :grid
 */
function offersWhere(clauseFor, grid) {
  const tables = rows(`SELECT schema, name FROM pragma_table_list
                       WHERE type = 'table' AND name NOT GLOB 'sqlite_*' ORDER BY schema, name`);
  /** @type {Offer[]} */
  const offers = [];
  for (const { schema, name } of tables) {
    const all = `SELECT * FROM ${quoteName(String(schema))}.${quoteName(String(name))}`;
    const table = schema === "main" ? String(name) : `${schema}.${name}`;
    attempt(() => {
      const columns = withStatement(all, {}, (statement) => statement.getColumnNames());
      withStatement(`${all} ${clauseFor(columns)}`, { grid }, (statement) => {
        for (let number = 1; offers.length < MOST_OFFERS && statement.step(); number++) {
          offers.push(...rowOffers(table, number, columns.map((c, i) => [c, statement.get(i)])));
        }
      });
    });
  }
  return offers.slice(0, MOST_OFFERS);
}

export function storedLevels() {
  return offersWhere(() => `LIMIT ${ROWS_SEARCHED}`, null);
}

/**
 * The ways to open a value of a result: with the rules in its row, or else with each of the rules
 * that it is stored with.
 * @param {string | Uint8Array} data
 * @param {string} grid its text
 * @param {string | undefined} rules
 */
export function storedLike(data, grid, rules) {
  if (rules !== undefined) return [storedOffer("The row's level", grid, rules)];
  const found = offersWhere((columns) => `WHERE :grid IN (${columns.map(quoteName)})`, data)
    .filter(({ level }) => level.grid === grid);
  const distinct = new Map(found.map((each) => [each.level.rules, each]));
  return found.length ? [...distinct.values()] : [storedOffer("The row's level", grid, "")];
}
