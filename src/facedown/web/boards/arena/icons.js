// Small icons in the colour of the text around them. Each is shown with a text label.

import { svg } from "../../dom.js";

const OUTLINES = {
  attack: "M21 2l1 1-1 5-9 8 2 2-2 2-3-3-4 4H3v-2l4-4-3-3 2-2 2 2 8-9z",
  defend: "M12 1l9 3v8c0 5-4 9-9 11-5-2-9-6-9-11V4zm0 3v16c4-2 6.5-5 6.5-8V6z",
  feint:
    "M1 7c4-2 8-1 11 1 3-2 7-3 11-1 0 7-2 11-6 11-2 0-3-2-5-2s-3 2-5 2c-4 0-6-4-6-11z" +
    "m3.5 3c0 3 2.5 4.5 5.5 3-1-2-3-3-5.5-3zm15 0c-2.5 0-4.5 1-5.5 3 3 1.5 5.5 0 5.5-3z",
  maneuver: "M15 1l8 6-8 6V9h-4a4 4 0 0 0 0 8h7v4h-7a8 8 0 0 1 0-16h4z",
  life: "M12 22C5 16 2 12.5 2 8.5a5.4 5.4 0 0 1 10-3 5.4 5.4 0 0 1 10 3c0 4-3 7.5-10 13.5z",
  star: "M12 1l3.2 7.2 7.8.8-5.8 5.2 1.6 7.8-6.8-4-6.8 4 1.6-7.8L1 9l7.8-.8z",
};

/** @param {keyof typeof OUTLINES} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "arena-icon", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: OUTLINES[name], "fill-rule": "evenodd" }),
  );
}
