// SVG helpers for the coach's charts. A lane is one labelled chart with a column for each value.

import { html, svg } from "../dom.js";

const HEIGHT = 100;

/**
 * A picture that is stretched to its box. Column `n` reaches from `n` to `n + 1`.
 * @param {number} columns
 * @param {number} low
 * @param {number} high
 */
export function plot(columns, low, high) {
  const y = (/** @type {number} */ value) => (HEIGHT * (high - value)) / (high - low || 1);
  const viewBox = `0 0 ${columns} ${HEIGHT}`;
  const zero = svg("path", { class: "zero", d: `M0 ${y(0)}H${columns}` });
  const element = svg("svg", { viewBox, preserveAspectRatio: "none", "aria-hidden": true }, zero);

  return {
    element,

    /** @param {(number | null)[]} values */
    line(values) {
      const points = values.flatMap((value, at) => (value === null ? [] : [[at + 0.5, y(value)]]));
      if (!points.length) return;
      const [first, last] = [points[0][0], points[points.length - 1][0]];
      // A line of no length with round caps is a dot, which stretching leaves round.
      const dots = points.map((point) => `M${point}h0`).join("");
      element.append(
        svg("path", { class: "area", d: `M${first} ${y(0)}L${points.join(" ")} ${last} ${y(0)}z` }),
        svg("path", { class: "line", d: `M${points.join(" ")}` }),
        svg("path", { class: points.length > 30 ? "dots crowded" : "dots", d: dots }),
      );
    },

    /**
     * @param {number} at
     * @param {number} value
     * @param {import("../dom.js").Attributes} attributes
     */
    bar(at, value, attributes) {
      const width = Math.min(0.7, columns / 16);
      const box = { x: at + 0.5 - width / 2, width, height: Math.abs(y(value) - y(0)) };
      element.append(svg("rect", { ...box, y: Math.min(y(value), y(0)), ...attributes }));
    },
  };
}

/**
 * @param {string} title
 * @param {SVGElement} picture
 * @param {string[]} scale The labels of the top and the bottom of the axis.
 */
export function lane(title, picture, scale) {
  const ends = html("div", { class: "scale" }, ...scale.map((end) => html("span", {}, end)));
  return html("div", { class: "lane" }, html("p", {}, title), ends, picture);
}

/**
 * @param {number} value
 * @param {boolean} percent Whether it is a chance.
 */
export function figure(value, percent) {
  const style = percent ? "percent" : "decimal";
  const digits =
    Math.abs(value) >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 2 };
  return new Intl.NumberFormat(document.documentElement.lang, { style, ...digits }).format(value);
}
