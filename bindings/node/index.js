"use strict";

/** @type {typeof import("./types").getLoadablePath} */
function getLoadablePath() {
  // In a bundle, __dirname is the app's folder, and the files around it are the app's own. The
  // modules are required only here, since a bundle that is an ES module fails on Node's.
  if (!("filename" in module))
    throw new Error(
      "sqlite-dungeon cannot be bundled, since its library is a file in its own folder. " +
        "Mark it as external: for esbuild, add --external:sqlite-dungeon",
    );
  require("./compile.js").ensureLibrary();
  return require("./library.js").file;
}

/** @type {typeof import("./types").load} */
function load(db) {
  db.loadExtension(getLoadablePath());
}

/** @type {typeof import("./types").stringify} */
function stringify(grid) {
  return JSON.stringify(grid, (_, value) => {
    if (ArrayBuffer.isView(value)) return Array.from(/** @type {Int32Array} */ (value));
    return typeof value === "object" || Number.isFinite(value) ? value : String(value);
  });
}

/** @type {typeof import("./types").bundle} */
function bundle(path) {
  return require("./projects.js").bundle(path);
}

/** @type {typeof import("./types").rank} */
function rank(db, path, rules) {
  return require("./projects.js").rank(db, path, rules);
}

module.exports = { bundle, getLoadablePath, load, rank, stringify };
