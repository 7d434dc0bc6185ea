// What the page and its workers hand each other. Numbers of the game are text or BigInts, since a
// JavaScript number would round a 64-bit integer.

/** The two arguments of the extension's functions, as typed. Blank rules are no rules. */
export interface Level {
  grid: string;
  rules: string;
}

/** A row of a query, by column name. */
export type Row = Record<string, string | null>;

/** A value of `tiles`. It is as the user typed it, and so may be anything. */
export type Tile = any;

export interface Rules {
  tiles?: Record<string, Tile>;
  [name: string]: any;
}

/** The keys and indexes that lead to a value in the rules. */
export type Path = (string | number)[];

/** A tile that the page has ready. */
export interface Kind {
  /** Its name in a map, if that is free. */
  letter: string;
  tile: Tile;
  /** What the hero's inventory has to list for it. */
  hero?: Record<string, number | undefined>;
  /** Whether it needs free movement. */
  isFree?: boolean;
  /** The names that suggest it. */
  guess?: RegExp;
}

/** A number or the name of a tile, or null for a wall. */
export type Cell = string | null;

export interface Board {
  /** How the cells are stored. An editor's file cannot be written back. */
  form: "numbers" | "map" | "editor";
  floors: Cell[][][];
}

/** A name that stands in the level, and that the rules give no meaning. */
export interface Question {
  name: string;
  guess: Kind | null;
}

/** A level as the extension read it. */
export interface Layout {
  board: Board | null;
  questions: Question[];
  /** The levels of a project or a world, if it has several. */
  levels: string[];
}

export interface Place {
  floor: number;
  row: number;
  col: number;
}

/** The lesson or offer that a level began as. Edits hand it on. */
export interface Origin {
  id: string;
  /** Levels of one group, such as a judge's cases, share all rules but those for places. */
  group?: string;
  /** The options with which a table was read. */
  csv?: CsvOptions;
}

/** One way to open what was pasted, dropped or stored. */
export interface Offer {
  label: string;
  level: Level;
  origin: Origin;
  /** The text that it was read from, if that is CSV. */
  table?: string;
}

export interface Reading {
  offers: Offer[];
  /** Whether the first offer involves no guess, and so may be opened unasked. */
  certain: boolean;
  notes: string[];
  /** Why something was not opened. */
  faults: string[];
  /** The text, if it may be CSV that needs options, and the rules that came with it. */
  table?: string;
  tableRules?: string;
  /** The text, if it is for the console. */
  sql?: string;
  /** The text, if it is rules for the level in use. */
  rules?: string;
}

/** The further arguments of dungeon_from_csv, as typed. */
export interface CsvOptions {
  legend: string;
  skip: string;
}

/** A file that was chosen or dropped. Its name includes its folders. */
export interface Upload {
  name: string;
  bytes: Uint8Array;
}

/** A value in the console. */
export interface Value {
  type: "null" | "number" | "text" | "blob";
  /** All of it. */
  data: string | Uint8Array;
  /** The value as text, if it is a level. */
  grid?: string;
  /** The rules in its row, if the row has a place for them. */
  rules?: string;
}

export interface Table {
  columns: string[];
  rows: Value[][];
  /** The query, if it has more rows than these. */
  rest: string | null;
}

/** The bytes of each database of a connection, by schema name. */
export type Snapshot = Map<string, Uint8Array>;

/** What a worker reports while it works, so that it is seen, and stopping it loses nothing done. */
export interface Progress {
  table?: Table;
  snapshot?: Snapshot;
  statement?: number;
  place?: Place;
}
