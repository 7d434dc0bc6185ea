import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, WORKER_SCRIPT: "readonly" } },
    rules: { "eqeqeq": "error", "max-len": ["error", 100], "prefer-const": "error" },
  },
  { files: ["**/build.js", "tests/**"], languageOptions: { globals: globals.node } },
];
