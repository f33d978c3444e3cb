// A die, drawn on a square of 100.

import { svg } from "../../dom.js";

// The places of the pips of 1 to 6, on a grid of three by three in reading order.
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {string | null} face Null is a covered die. A face that is not 1 to 6 is written. */
export function die(face) {
  return svg(
    "svg",
    { class: face === null ? "die covered" : "die", viewBox: "0 0 100 104", "aria-hidden": true },
    svg("rect", { class: "side", y: 8, width: 100, height: 96, rx: 20 }),
    svg("rect", { class: "top", width: 100, height: 98, rx: 20 }),
    ...marks(face ?? "?"),
  );
}

/** @param {string} face */
function marks(face) {
  if (!/^[1-6]$/.test(face)) {
    const size = Math.min(62, 130 / face.length);
    return [svg("text", { x: 50, y: 50, "font-size": size }, face)];
  }
  return PIPS[Number(face) - 1].map((place) => {
    const [cx, cy] = [26 + 24 * (place % 3), 25 + 24 * Math.floor(place / 3)];
    return svg("circle", face === "1" ? { class: "ace", cx, cy, r: 13 } : { cx, cy, r: 9 });
  });
}
