import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    rules: { "no-redeclare": ["error", { builtinGlobals: false }] },
  },
  { files: ["src/support.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
];
