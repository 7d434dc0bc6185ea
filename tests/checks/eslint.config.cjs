"use strict";

const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  { rules: { "eqeqeq": "error", "max-len": ["error", 100], "prefer-const": "error" } },
  {
    files: ["bindings/node/**", "tests/checks/**"],
    languageOptions: { sourceType: "commonjs", globals: globals.node },
  },
  {
    files: ["bindings/wasm/**", "tests/playground/**"],
    languageOptions: { globals: { ...globals.browser, WORKER_SCRIPT: "readonly" } },
  },
  { files: ["tests/**", "**/build.js"], languageOptions: { globals: globals.nodeBuiltin } },
];
