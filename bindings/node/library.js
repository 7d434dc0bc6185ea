"use strict";

const path = require("node:path");

/** @returns {string} the C library in use, where there is a choice */
function libc() {
  if (process.platform !== "linux") return "";
  const report = process.report.getReport();
  const { header } = /** @type {{header: {glibcVersionRuntime?: string}}} */ (report);
  return header.glibcVersionRuntime ? "-glibc" : "-musl";
}

// The folder names the platform, so a library built for another is never picked up.
const root = path.resolve(__dirname, "..", "..");
const folder = `build/node/${process.platform}-${process.arch}${libc()}`;
const suffix =
  process.platform === "darwin" ? "dylib" : process.platform === "win32" ? "dll" : "so";

module.exports = { root, file: path.join(root, folder, `dungeon.${suffix}`) };
