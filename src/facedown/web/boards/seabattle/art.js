// Ships, splashes and hits, seen from above. The style sheet colours them.

import { animate, svg } from "../../dom.js";

/** @import {Ship, Spot} from "./notation.js" */

/** The side of a cell, in the units of every picture here. */
export const CELL = 20;

/**
 * A ship that lies across from the origin, with its bow on the left.
 * @param {number} length
 */
function hull(length) {
  const end = length * CELL - 2;
  const shoulder = length === 1 ? 11 : 16;
  const outline = `M1.5 10Q5 3 ${shoulder} 3H${end - 4}q4 0 4 4v6q0 4-4 4H${shoulder}Q5 17 1.5 10Z`;
  const fittings = Array.from({ length }, (_, step) =>
    svg("g", { transform: `translate(${step * CELL})` }, ...fitting(step, length)),
  );
  return [svg("path", { class: "hull", d: outline }), ...fittings];
}

/**
 * The details on one cell of a ship: guns at the ends, then the bridge, then funnels.
 * @param {number} step
 * @param {number} length
 */
function fitting(step, length) {
  if (length === 1) {
    return [
      svg("rect", { class: "cabin", x: 8, y: 6.5, width: 7, height: 7, rx: 1.8 }),
      svg("circle", { class: "funnel", cx: 11.5, cy: 10, r: 1.7 }),
    ];
  }
  if (step === 0 || (step === length - 1 && length > 2)) {
    const [x, reach] = step === 0 ? [14, -7] : [7, 7.5];
    return [
      svg("path", { class: "gun", d: `M${x} 8.8h${reach}M${x} 11.2h${reach}` }),
      svg("circle", { class: "turret", cx: x, cy: 10, r: 3.4 }),
    ];
  }
  return [
    svg("rect", { class: "cabin", x: 1, y: 6, width: length === 2 ? 13 : 18, height: 8, rx: 2 }),
    svg("circle", { class: "funnel", cx: length === 2 ? 9 : 13, cy: 10, r: 2.3 }),
    step === 1
      ? svg("path", { class: "gun", d: "M4 8v4" })
      : svg("circle", { class: "funnel", cx: 6.5, cy: 10, r: 2.3 }),
  ];
}

/**
 * @param {Spot} spot
 * @param {string} kind
 * @param {...SVGElement} parts
 */
function at({ column, row }, kind, ...parts) {
  const transform = `translate(${column * CELL} ${row * CELL})`;
  return svg("g", { class: kind, transform }, svg("g", { class: "piece" }, ...parts));
}

/**
 * @param {Omit<Ship, "name">} ship
 * @param {string} [look] More classes.
 */
export function shipAt(ship, look = "") {
  const transform = ship.down ? `translate(${CELL}) rotate(90)` : null;
  return at(ship, `ship ${look}`, svg("g", { transform }, ...hull(ship.length)));
}

/**
 * A ship as a picture of its own.
 * @param {number} length
 * @param {string} [look]
 */
export function shipPicture(length, look = "") {
  const viewBox = `0 0 ${length * CELL} ${CELL}`;
  return svg(
    "svg",
    { class: "ship-picture", viewBox, "aria-hidden": true, "--length": length },
    shipAt({ column: 0, row: 0, length, down: false }, look),
    look === "sunk" && svg("path", { class: "struck", d: `M0 15L${length * CELL} 5` }),
  );
}

const BLAST =
  "M10 1.5l2 4.6 4.6-2.3-1.7 4.6 3.9 2.2-4.4 1.6 1.4 4.7-4.3-2.5-2 4.2-1.6-4.5-4.6 1.8 2-4.4L1.2 9l4.6-1.2L4.2 3.3l4.2 2.5Z";

/** @param {string} kind @param {number} r */
const disc = (kind, r) => svg("circle", { class: kind, cx: 10, cy: 10, r });

const MARKS = {
  miss: () => [disc("ring", 5), disc("drop", 2.2)],
  hit: () => [svg("path", { class: "blast", d: BLAST }), disc("core", 2.6)],
  sunk: () => [svg("path", { class: "cross", d: "M7 7l6 6m0-6l-6 6" })],
  empty: () => [
    svg("rect", { class: "shade", width: CELL, height: CELL }),
    svg("path", { class: "calm", d: "M5 10.5q2.5-3 5-.5t5-.5" }),
  ],
  barred: () => [disc("bar", 4.5), svg("path", { class: "slash", d: "M8 8l4 4m0-4l-4 4" })],
  aim: () => [disc("target-edge", 11), disc("target-ring", 11)],
  last: () => [svg("path", { class: "sight", d: "M1 6V1h5m8 0h5v5m0 8v5h-5m-8 0H1v-5" })],
};

/**
 * @param {Spot} spot
 * @param {keyof typeof MARKS} kind
 */
export function markAt(spot, kind) {
  return at(spot, `mark ${kind}`, ...MARKS[kind]());
}

/**
 * Animates a ring spreading from the cell that was shot.
 * @param {SVGElement} layer
 * @param {Spot} spot
 * @param {string} answer
 */
export async function land(layer, spot, answer) {
  const ring = at(spot, `shock ${answer}`, disc("wave", 6));
  const reach = answer === "sunk" ? 5 : 2.6;
  layer.append(ring);
  await animate(
    ring.children[0],
    [
      { scale: 0.2, opacity: 1 },
      { scale: reach, opacity: 0 },
    ],
    { duration: answer === "sunk" ? 650 : 380, easing: "ease-out" },
  );
  ring.remove();
}
