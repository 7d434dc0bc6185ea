"use strict";

// The install script. Where a package manager skips it, the first use builds the library.

const { ensureLibrary } = require("./compile.js");

try {
  ensureLibrary();
} catch (error) {
  console.error(/** @type {Error} */ (error).message);
  process.exitCode = 1;
}
