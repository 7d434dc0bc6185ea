"use strict";

const fs = require("node:fs");
const { root, file } = require("./library.js");

/** @type {typeof import("./types").getLoadablePath} */
function getLoadablePath() {
  if (fs.existsSync(file)) return file;
  throw new Error(
    `sqlite-dungeon: there is no library for this platform at ${file}. ` +
      `Build one: node ${root}/bindings/node/build.js`,
  );
}

/** @type {typeof import("./types").load} */
function load(db) {
  db.loadExtension(getLoadablePath());
}

module.exports = { getLoadablePath, load };
