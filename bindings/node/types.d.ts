/** A connection of better-sqlite3, or any other that loads extensions in the same way. */
export interface Database {
  loadExtension(path: string): unknown;
}

/** Adds the functions to a connection. */
export function load(db: Database): void;

/** The path of the extension's library. Throws if there is none for this platform. */
export function getLoadablePath(): string;
