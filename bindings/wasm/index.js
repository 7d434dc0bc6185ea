// Adds the extension to SQLite's own WebAssembly package, by way of its public API.

import { link } from "./linker.js";

/** @typedef {import("@sqlite.org/sqlite-wasm").Sqlite3Static} Sqlite3 */

const PINNED = "@sqlite.org/sqlite-wasm@3.55.0-build1";

/** The address of the entry point in each SQLite. @type {WeakMap<Sqlite3, Promise<number>>} */
const entryPoints = new WeakMap();

/** @type {typeof import("./types.js").load} */
export async function load(sqlite3) {
  if (!sqlite3?.capi || !sqlite3.wasm)
    throw failure("load() takes SQLite's module: load(await sqlite3InitModule())");
  const entryPoint = entryPoints.get(sqlite3) ?? install(sqlite3);
  entryPoints.set(sqlite3, entryPoint);
  entryPoint.catch(() => entryPoints.delete(sqlite3));
  const code = sqlite3.capi.sqlite3_auto_extension(await entryPoint);
  if (code) throw failure(sqlite3.capi.sqlite3_errstr(code));
}

/** @param {string} message @param {unknown} [cause] */
function failure(message, cause) {
  return new Error(`sqlite-dungeon: ${message}`, { cause });
}

/** @param {Sqlite3} sqlite3 */
async function install(sqlite3) {
  const module = await compile();
  const routines = routinesOf(sqlite3);
  const misfit = misfitOf(sqlite3, module, routines);
  if (misfit) throw refusal(sqlite3, misfit);
  const { functionTable, alloc, dealloc } = sqlite3.wasm;
  const host = { memory: sqlite3.config.memory, table: functionTable(), alloc, dealloc, routines };
  return link(module, host, "sqlite3_dungeon_init").catch((error) => {
    if (error instanceof WebAssembly.LinkError) throw refusal(sqlite3, error.message);
    throw failure(error instanceof sqlite3.WasmAllocError ? "out of memory" : error.message, error);
  });
}

// The binary comes as a module of text, which Node, browsers and bundlers all find alike.
async function compile() {
  const { base64 } = await import("../../build/wasm/dungeon.mjs").catch((error) => {
    const remedy =
      "Install the .tgz of `make dist`, which has it, or with clang and lld installed, run: " +
      "make -C node_modules/sqlite-dungeon wasm";
    throw failure(`build/wasm/dungeon.mjs cannot be loaded. ${remedy}`, error);
  });
  const text = atob(base64);
  const binary = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  return WebAssembly.compile(binary).catch((error) => {
    throw failure(`WebAssembly with SIMD has to be there, and allowed: ${error.message}`, error);
  });
}

/** What the binary may import. @param {Sqlite3} sqlite3 @returns {Record<string, Function>} */
function routinesOf({ capi, wasm }) {
  return {
    ...wasm.exports,
    sqlite3_vtab_config: (/** @type {number} */ db) =>
      capi.sqlite3_vtab_config(db, capi.SQLITE_VTAB_INNOCUOUS, 0),
    spell_real(/** @type {number} */ at, /** @type {number} */ real) {
      const text = new TextEncoder().encode(spelling(real));
      wasm.heap8u().set(text, at);
      return text.length;
    },
  };
}

/** A number as SQLite's `%.16g` has it, for messages. @param {number} real */
function spelling(real) {
  if (!Number.isFinite(real)) return real < 0 ? "-Inf" : "Inf";
  const [digits, power] = real.toExponential(15).split("e");
  const trimmed = (/** @type {string} */ text) => text.replace(/\.0*$|(\.\d*?)0+$/, "$1");
  if (Number(power) >= -4 && Number(power) < 16) return trimmed(real.toPrecision(16));
  return `${trimmed(digits)}e${power.replace(/\b\d$/, "0$&")}`;
}

/**
 * Why the binary cannot run in this SQLite, if it cannot.
 * @param {Sqlite3} sqlite3
 * @param {WebAssembly.Module} module
 * @param {Record<string, Function>} routines
 */
function misfitOf({ capi, wasm }, module, routines) {
  const lacking = [
    ...WebAssembly.Module.imports(module)
      .filter(({ kind, name }) => kind === "function" && !routines[name])
      .map(({ name }) => name),
    ...["sqlite3_auto_extension", "sqlite3_vtab_config"].filter((name) => !(name in capi)),
    ...["heap8u", "functionTable", "alloc", "dealloc"].filter((name) => !(name in wasm)),
  ];
  return lacking.length ? `it lacks ${lacking.join(", ")}` : undefined;
}

/** @param {Sqlite3} sqlite3 @param {string} why */
function refusal(sqlite3, why) {
  const version = sqlite3.version?.libVersion;
  return failure(`this build of SQLite ${version} does not fit (${why}). Install ${PINNED}`);
}
