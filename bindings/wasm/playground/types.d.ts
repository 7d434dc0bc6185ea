// What the page and its workers hand each other. Numbers of the game are always text, since a
// JavaScript number would round a 64-bit integer.

/** The two arguments of the extension's functions, as typed. Blank rules are no rules. */
export interface Level {
  grid: string;
  rules: string;
}

/** A row of a query, by column name. */
export type Row = Record<string, string | null>;

/** The members of a JSON object, each as its JSON text. */
export type Members = Map<string, string>;

export interface Rules {
  members: Members;
  tiles: Members | null;
}

/** A number or the name of a tile, or null for a wall. */
export type Cell = string | null;

export interface Board {
  /** How the cells are stored. An editor's file cannot be written back. */
  form: "numbers" | "map" | "editor";
  floors: Cell[][][];
}

/** A level as SQLite read it, for the board and the form. A part that is unreadable is null. */
export interface Layout {
  rules: Rules | null;
  board: Board | null;
}

export interface Place {
  floor: number;
  row: number;
  col: number;
}

/** One way to open what was pasted or dropped. */
export interface Offer {
  label: string;
  level: Level;
}

export interface Reading {
  offers: Offer[];
  /** Whether the first offer involves no guess, and so may be opened unasked. */
  certain: boolean;
  notes: string[];
}

/** The further arguments of dungeon_from_csv, as typed. */
export interface CsvOptions {
  legend: string;
  skip: string;
}

/** A value in the console. `svg` and `grid` hold all of it, while `text` may be cut short. */
export interface Value {
  type: "null" | "number" | "text" | "blob";
  text: string;
  svg?: string;
  grid?: string;
}

export interface Table {
  columns: string[];
  rows: Value[][];
  hasMore: boolean;
}

/** The bytes of each database of a connection, by schema name. */
export type Snapshot = Map<string, Uint8Array>;

/** What the console's worker reports while it works, so that stopping it loses nothing done. */
export type Progress = { table: Table } | { snapshot: Snapshot };
