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

/**
 * An editor's file with all that it refers to, as a level for any function of the extension. A file
 * that is missing is left out, and the query names it if it is needed.
 */
export function bundle(path: string): string;

/** A connection of better-sqlite3 or node:sqlite. */
export interface Queryable {
  prepare(sql: string): { get(...parameters: (string | null)[]): unknown };
}

/** A level, and what dungeon_solve says of it. `level` is null but in an LDtk project. */
export interface Ranked {
  name: string;
  level: string | null;
  status: string;
  best: number | bigint | null;
  bound: number | bigint | null;
  route: string | null;
  reason: string | null;
}

/**
 * Solves each Tiled map and LDtk level in a file, or in and below a folder. The least `best` comes
 * first, and what is lost or cannot be read comes last, with its reason. With the rule `world`,
 * each LDtk project and Tiled world is solved whole. `db` has the extension.
 */
export function rank(db: Queryable, path: string, rules: string | object): Ranked[];
