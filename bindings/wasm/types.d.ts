import type { Sqlite3Static } from "@sqlite.org/sqlite-wasm";

/** Adds the functions to every connection that is opened from now on. */
export function load(sqlite3: Sqlite3Static): Promise<void>;
