"use strict";

// Builds the library. Processes may race to do so: each works in a folder of its own, and the
// library appears in one step, so none waits for a lock or loads half a file.

const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { root, file } = require("./library.js");

const COMMAND = `node "${path.join(__dirname, "build.js")}"`;
const NEEDS_ACCESS = `As a user who may write to ${root}, run:\n  ${COMMAND}`;
const NEEDS_TOOLS =
  "It needs make, awk, a C compiler and SQLite's headers. On Debian or Ubuntu, run:\n" +
  `  sudo apt-get install make gcc libc6-dev libsqlite3-dev\n  ${COMMAND}`;

/**
 * @param {unknown} reason
 * @param {string} remedy
 */
function failure(reason, remedy) {
  return new Error(
    `sqlite-dungeon: there is no library at ${file}, and building it failed:\n` +
      `${String(reason).trim()}\n${remedy}`,
  );
}

/** @returns {string} a new folder, from which a file can be renamed to the library */
function makeScratch() {
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    return fs.mkdtempSync(path.join(root, "build", "scratch-"));
  } catch (error) {
    throw failure(error, NEEDS_ACCESS);
  }
}

/** @param {string} scratch */
function compileIn(scratch) {
  // The folder is relative, since make cannot take a path with a space. The variables of a make
  // that runs the app could name other makefiles.
  const make = spawnSync("make", ["-f", "Makefile", `BUILD=build/${path.basename(scratch)}`], {
    cwd: root,
    env: { ...process.env, MAKEFILES: "", MAKEFLAGS: "", GNUMAKEFLAGS: "" },
    stdio: ["ignore", "ignore", "pipe"],
  });
  if (make.status !== 0) throw failure(make.error ?? make.stderr, NEEDS_TOOLS);
  if (!fs.existsSync(file)) fs.renameSync(path.join(scratch, path.basename(file)), file);
}

/** A tool that copies these scripts elsewhere leaves them among files that are not ours to run. */
function checkRoot() {
  const manifest = path.join(root, "package.json");
  const name = fs.existsSync(manifest) && JSON.parse(fs.readFileSync(manifest, "utf8")).name;
  if (name !== "sqlite-dungeon")
    throw new Error(
      `sqlite-dungeon: its scripts were copied out of their package, to ${__dirname}. ` +
        "Mark it as external in the bundler.",
    );
}

/** Builds the library, unless there is one for this platform. */
function ensureLibrary() {
  checkRoot();
  if (fs.existsSync(file)) return;
  const scratch = makeScratch();
  process.stderr.write("sqlite-dungeon: building the library, once.\n");
  try {
    compileIn(scratch);
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

module.exports = { ensureLibrary };
