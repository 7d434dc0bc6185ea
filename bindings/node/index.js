"use strict";

const { ensureLibrary } = require("./compile.js");
const { file } = require("./library.js");

/** @type {typeof import("./types").getLoadablePath} */
function getLoadablePath() {
  ensureLibrary();
  return file;
}

/** @type {typeof import("./types").load} */
function load(db) {
  db.loadExtension(getLoadablePath());
}

module.exports = { getLoadablePath, load };
