// How a symbol looks and what it is called: a numbered tile, or in Mastermind a peg.

import { html, svg } from "../../dom.js";
import { _ } from "../../language.js";

/** @typedef {"hitblow" | "bulls" | "mastermind"} Style */

/** @type {Record<string, {colour: string, shape: string, name: () => string}>} */
const PEGS = {
  1: {
    colour: "#ff6f5e",
    shape: "M20 3a17 17 0 1 0 0 34 17 17 0 0 0 0-34z",
    name: () => _("1, red circle"),
  },
  2: { colour: "#6cb0ff", shape: "M5 5h30v30H5z", name: () => _("2, blue square") },
  3: { colour: "#62d184", shape: "M20 2l18 31H2z", name: () => _("3, green triangle") },
  4: { colour: "#ffdb4d", shape: "M20 2l17 18-17 18L3 20z", name: () => _("4, yellow diamond") },
  5: {
    colour: "#c99bff",
    shape: "M20 2l6.5 10 11.5 3-7.5 9.5.5 12L20 32 9 36.5l.5-12L2 15l11.5-3z",
    name: () => _("5, purple star"),
  },
  6: {
    colour: "#ffa63d",
    shape: "M11 4.5h18L38 20l-9 15.5H11L2 20z",
    name: () => _("6, orange hexagon"),
  },
  7: {
    colour: "#55dede",
    shape: "M13 3h14v10h10v14H27v10H13V27H3V13h10z",
    name: () => _("7, turquoise cross"),
  },
  8: {
    colour: "#ffa3cf",
    shape: "M20 37C8 28 3 22 3 14 3 4 16 1 20 10 24 1 37 4 37 14c0 8-5 14-17 23z",
    name: () => _("8, pink heart"),
  },
  9: { colour: "#cfa27a", shape: "M2 7h36L20 38z", name: () => _("9, brown wedge") },
  0: { colour: "#d9dee2", shape: "M20 2l18 13-7 21H9L2 15z", name: () => _("0, grey pentagon") },
};

/**
 * @param {string} symbol
 * @param {Style} style
 */
export function nameOf(symbol, style) {
  return style === "mastermind" ? PEGS[symbol].name() : symbol;
}

/**
 * A code as a screen reader says it. Pegs are named by digit, which is easier to compare by ear.
 * @param {Iterable<string>} code
 */
export function spell(code) {
  return [...code].join(", ");
}

/**
 * Hidden from screen readers. The parent element supplies the label.
 * @param {string} symbol
 * @param {Style} style
 */
export function token(symbol, style) {
  const common = { "data-symbol": symbol, "aria-hidden": true };
  if (style !== "mastermind") return html("span", { class: "token tile", ...common }, symbol);
  const { colour, shape } = PEGS[symbol];
  // A peg shows its digit, because it is typed and reported by that digit.
  const art = svg(
    "svg",
    { viewBox: "0 0 40 40" },
    svg("path", { d: shape, fill: colour }),
    svg("text", { x: 20, y: 26.5 }, symbol),
  );
  return html("span", { class: "token peg", ...common }, art);
}

/**
 * @param {string} code
 * @param {Style} style
 */
export function codeOf(code, style) {
  const tokens = [...code].map((symbol) => token(symbol, style));
  return html("span", { class: "code", role: "img", "aria-label": spell(code) }, ...tokens);
}
