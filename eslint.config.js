// Keeps the browser code to what every major browser could do by the end of 2022.
// docs/play.md states the versions. tsconfig.json does the same for the methods of objects.

import css from "@eslint/css";
import baseline from "eslint-plugin-baseline-js";

const available = 2022;

// Firefox has these from 110, which is why that version is the minimum.
const CONTAINERS = { atRule: "container", property: "container-type", units: ["cqi", "cqw", "cqh"] };
// Browsers of 2022 have these, but for a detail that we do not use.
const PARTLY_SUPPORTED = ["accent-color", "hyphens", "outline", "overscroll-behavior", "user-select"];
// A browser that ignores these only looks plainer.
const POLISH = [
  "field-sizing",
  "font-synthesis-style",
  "forced-color-adjust",
  "scrollbar-width",
  "text-wrap",
  "text-wrap-style",
];

// The CSS parser skips the values of variables. Under an ordinary property's name it reads them.
const variablesAsProperties = {
  preprocess: (text) => [text.replace(/^( *)--[\w-]+(?=:)/gm, "$1background")],
  postprocess: (messages) => messages.flat(),
};

export default [
  {
    files: ["src/**/*.js"],
    languageOptions: { ecmaVersion: available },
    plugins: { "baseline-js": baseline },
    rules: {
      "baseline-js/use-baseline": [
        "error",
        {
          available,
          includeWebApis: { preset: "auto" },
          includeJsBuiltins: { preset: "auto" },
          // Safari's fault with it arises only in a module that others import.
          ignoreFeatures: ["top-level-await"],
        },
      ],
      "no-restricted-syntax": [
        "error",
        {
          // A class has a `role` too, which is only ever read.
          selector:
            "MemberExpression[property.name=/^aria[A-Z]/], AssignmentExpression[left.property.name='role']",
          message: "Firefox before 119 has no ARIA properties. Use setAria from dom.js.",
        },
        {
          selector: "Literal[regex.pattern=/[(][?]<[=!]/]",
          message: "Safari before 16.4 has no lookbehind.",
        },
        {
          // The types of 2022 list whatever two of the three engines had.
          selector: "MemberExpression[property.name=/^(checkVisibility|userActivation)$/]",
          message: "Not every browser of 2022 has this.",
        },
      ],
    },
  },
  {
    files: ["src/**/*.css"],
    language: "css/css",
    plugins: { css },
    processor: variablesAsProperties,
    rules: {
      "css/use-baseline": [
        "error",
        {
          available,
          allowAtRules: [CONTAINERS.atRule],
          allowUnits: CONTAINERS.units,
          allowProperties: [CONTAINERS.property, ...PARTLY_SUPPORTED, ...POLISH],
          allowPropertyValues: { "align-content": ["safe"], "word-break": ["auto-phrase"] },
          allowSelectors: ["marker"],
        },
      ],
      "no-restricted-syntax": [
        "error",
        {
          selector: "Atrule[name=media] > AtrulePrelude FeatureRange",
          message: "Safari before 16.4 has no ranges in @media. Use min-width or max-width.",
        },
        { selector: "Rule Rule, Rule Atrule", message: "Browsers of 2022 drop nested rules." },
      ],
    },
  },
];
