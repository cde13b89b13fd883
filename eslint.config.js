import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", ".tools/", "build/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  // ES2017 modules reach TVs made since 2019.
  { files: ["renderer/**", "games/**"], languageOptions: { ecmaVersion: 2017, globals: globals.browser } },
  { ignores: ["renderer/**", "games/**"], languageOptions: { globals: globals.node } },
];
