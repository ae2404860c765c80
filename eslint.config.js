import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";

/** Data flows down this list: a folder imports only from those before it. */
const LAYERS =
  "util wasm io filings market text dataset vectorizers metrics estimators outcomes sample backtest inference execution study report api".split(
    " ",
  );
const PLATFORMS = ["node", "browser"];

function importRule(folder) {
  const later = LAYERS.includes(folder) ? LAYERS.slice(LAYERS.indexOf(folder) + 1) : [];
  const closed = [...later, ...PLATFORMS.filter((platform) => platform !== folder)];
  const patterns = [
    { regex: `^(\\.\\./)+(${closed.join("|")})/`, message: `src/${folder} may not import from a later layer.` },
  ];
  if (folder !== "node") patterns.push({ regex: "^node:", message: "Only src/node knows about Node." });
  const rules = { "no-restricted-imports": ["error", { patterns }] };
  if (folder !== "wasm") {
    rules["no-restricted-properties"] = [
      "error",
      ...["pointer", "abi"].map((property) => ({ property, message: "Only src/wasm sees pointers." })),
    ];
  }
  return { files: [`src/${folder}/**`], rules };
}

export default defineConfig(
  { ignores: ["build", "dist", ".tap", "tenkay-demo"] },
  js.configs.recommended,
  { files: ["**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ["src/**/*.{ts,tsx}"],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  {
    files: ["assembly/**/*.ts"],
    extends: [tseslint.configs.recommended],
    // 64-bit integer literals are exact in AssemblyScript.
    rules: { "no-loss-of-precision": "off" },
  },
  [...LAYERS, ...PLATFORMS].map(importRule),
);
