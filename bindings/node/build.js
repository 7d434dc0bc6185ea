"use strict";

// Runs on install. Builds the library, unless the package came with one for this platform.

const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const { root, folder, file } = require("./library.js");

if (!fs.existsSync(file)) {
  const make = spawnSync("make", [`BUILD=${folder}`], { cwd: root, stdio: ["ignore", 2, 2] });
  if (make.status !== 0) {
    console.error("sqlite-dungeon: building needs make, a C compiler and SQLite's headers.");
    process.exitCode = 1;
  }
}
