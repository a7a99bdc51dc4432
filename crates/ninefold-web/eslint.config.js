import js from "@eslint/js";
import importX from "eslint-plugin-import-x";
import globals from "globals";

/** Strings must reach the page as text: see js/shell/dom.js. */
const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }));

export default [
  { ignores: ["app/vendor/"] },
  js.configs.recommended,
  {
    plugins: { "import-x": importX },
    rules: {
      "import-x/no-cycle": "error",
      eqeqeq: "error",
      "prefer-const": "error",
      "no-restricted-properties": ["error", ...MARKUP],
    },
  },
  { files: ["app/**", "package/**"], languageOptions: { globals: globals.browser } },
  // Browser tests hold functions that run in the page.
  {
    files: ["scripts/**", "tests/**", "*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
