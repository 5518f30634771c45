// What the pages' scripts, styles and HTML may use. No one plugin knows every feature, so several overlap.

import { createRequire } from "node:module";

import css from "@eslint/css";
import html from "@html-eslint/eslint-plugin";
import baseline from "eslint-plugin-baseline-js";
import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";

const mdn = createRequire(import.meta.url)("@mdn/browser-compat-data");

// We promise Chrome 90, but the pages' own check of a browser's age lets in 88.
const [IOS, CHROME] = [15, 88];
// For the plugins that take a Baseline year and not browsers. iOS 15.0 and Chrome 90 are from that year.
const available = 2021;
const message = `It is missing from iOS ${IOS} or Chrome ${CHROME}.`;

const isIn = (versions, oldest) => [versions].flat().some((one) => parseFloat(`${one.version_added}`.replace("≤", "")) <= oldest);
const isNew = ({ __compat: { support } }) => !isIn(support.safari_ios, IOS) || !isIn(support.chrome_android, CHROME);
const newIn = (features) => Object.keys(features).filter((name) => name !== "__compat" && isNew(features[name]));

// The scripts have no types, so the plugins cannot tell what is an element. Its new members are refused by name.
const DOM = ["Element", "HTMLElement", "HTMLInputElement", "HTMLVideoElement", "CanvasRenderingContext2D"];
const ALSO_OLD = ["filter", "lang"]; // new on a canvas, and old on an array or an element
const MEMBERS = [...new Set(DOM.flatMap((name) => newIn(mdn.api[name]))), "showModal"].filter((name) => !ALSO_OLD.includes(name));
const anyOf = (names) => `/^(${names.join("|")})$/`;
const refuse = (...selectors) => ["error", ...selectors.map((selector) => ({ selector, message }))];

export default [
  { linterOptions: { reportUnusedDisableDirectives: "error" } },
  {
    files: ["**/*.{js,mjs}"],
    plugins: { compat, "es-x": es, "baseline-js": baseline },
    languageOptions: { ecmaVersion: 2021 },
    // "Aggressive" reports a new method whatever it is called on.
    settings: { browsers: [`ios_saf ${IOS}`, `chrome ${CHROME}`], "es-x": { aggressive: true } },
    rules: {
      ...es.configs["flat/restrict-to-es2021"].rules,
      "es-x/no-regexp-lookbehind-assertions": "error",
      "compat/compat": "error",
      "baseline-js/use-baseline": ["error", { available, includeWebApis: { preset: "auto" }, includeJsBuiltins: { preset: "auto" } }],
      "no-restricted-properties": ["error", ...MEMBERS.map((property) => ({ property, message }))],
      // As in make("dialog") and make("p", { role: "status" }).
      "no-restricted-syntax": refuse(
        `CallExpression > Literal:first-child[value=${anyOf(newIn(mdn.html.elements))}]`,
        `CallExpression[callee.name="make"] > ObjectExpression > Property[key.name=${anyOf(MEMBERS)}]`,
      ),
    },
  },
  { files: ["**/*.es5.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
  {
    files: ["**/*.css"],
    plugins: { css },
    language: "css/css",
    rules: {
      // Both phones have what is allowed here.
      "css/use-baseline": ["error", { available, allowProperties: ["color-scheme", "outline"], allowPropertyValues: { "word-break": ["break-word"] } }],
      // The plugin overlooks units inside calc(), the values of custom properties, nesting without "&", and ranges.
      "no-restricted-syntax": refuse("Dimension[unit=/^cq/i]", "Raw[value=/\\d(cq|[dls]v)[a-z]/i]", "Rule Rule", "FeatureRange"),
    },
  },
  {
    files: ["**/*.html"],
    plugins: { html },
    language: "html/html",
    rules: {
      "html/use-baseline": ["error", { available }],
      "no-restricted-syntax": [
        "error",
        { selector: ":matches(ScriptTagContent, StyleTagContent)[value!=/^\\s*(\\$\\w+\\s*)*$/]", message: "Put this in a file of its own, where it is checked." },
      ],
    },
  },
];
