"use strict";

const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  {
    files: ["bindings/node/**", "tests/checks/**"],
    languageOptions: { sourceType: "commonjs", globals: globals.node },
  },
  { files: ["bindings/wasm/**"], languageOptions: { globals: globals.browser } },
  { files: ["tests/wasm/**", "tests/bench/**"], languageOptions: { globals: globals.nodeBuiltin } },
];
