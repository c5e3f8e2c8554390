import js from "@eslint/js";
import globals from "globals";

const WORKERS = "web/desk/runtime/workers/**";

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "smart"],
      "no-var": "error",
      "prefer-const": "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
    },
  },
  {
    files: ["web/**/*.js"],
    ignores: ["web/runtime/worker/**", "web/runtime/service/**", "web/runtime/jobs/**", WORKERS],
    languageOptions: { globals: globals.browser },
  },
  {
    files: ["web/runtime/{worker,jobs}/**/*.js", WORKERS],
    languageOptions: { globals: globals.worker },
  },
  { files: ["web/runtime/service/**/*.js"], languageOptions: { globals: globals.serviceworker } },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
];
