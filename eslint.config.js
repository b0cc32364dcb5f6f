import js from "@eslint/js";
import globals from "globals";

const cellGlobals = {
  ...globals["shared-node-browser"],
  ...globals.node,
  nodeRepl: "readonly",
  sky: "readonly",
};

export default [
  { ignores: ["**/target/", ".tools/"] },
  js.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
      "prefer-const": "error",
    },
  },
  // sky-js defines the cell globals, so it may use only the ECMAScript built-ins.
  { ignores: ["sky-js/src/"], languageOptions: { globals: cellGlobals } },
  {
    files: ["acceptance/fixtures/*.js", "runtime/src/main/resources/**/*.js"],
    languageOptions: { globals: globals.browser },
  },
];
