/** A connection of better-sqlite3 or node:sqlite, or any other that loads extensions alike. */
export interface Database {
  loadExtension(path: string): unknown;
}

/** Adds the functions to a connection. */
export function load(db: Database): void;

/**
 * The path of the extension's library. If there is none for this platform, this builds it first,
 * or throws an error that names the remedy.
 */
export function getLoadablePath(): string;

/**
 * A grid as JSON, in which only `null` is a wall. JSON.stringify() makes walls of NaN, Infinity and
 * undefined too; this keeps their names, so that the query refuses them with their place.
 */
export function stringify(grid: readonly ArrayLike<number | bigint | null>[]): string;
