// The upper half of each court figure. The card repeats it upside down.

import { svg } from "../dom.js";

const GOLD = "#dfae45";
const TEAL = "#1f6a6c";
const SKIN = "#f7d2ae";
const INK = "#2a2320";
const SUIT = "currentColor";

/** @typedef {[fill: string, path: string]} Shape */

/** @type {Shape[]} */
const HEAD = [
  [SKIN, "M42 31h16v9a8 8 0 0 1-16 0z"],
  [INK, "M45.5 36h2v2.2h-2zM52.5 36h2v2.2h-2z"],
];

/** @type {Record<string, Shape[]>} Each from back to front. */
const FIGURES = {
  K: [
    ["#9aa7ab", "M67 56V24l2-5 2 5v32z"],
    [SUIT, "M27 70v-8q2-11 16-13h14q14 2 16 13v8z"],
    ["#fffaf0", "M34 52l9-3 7 12 7-12 9 3-10 18H44z"],
    [INK, "M39 54h1.6v3H39zM59.4 54H61v3h-1.6zM44 62h1.6v3H44zM54.4 62H56v3h-1.6z"],
    [GOLD, "M47 58h6v12h-6zM64.5 50h9v2.5h-9z"],
    ["#8d8a86", "M39 30h22l2 16H37z"],
    ...HEAD,
    ["#b9b5ae", "M41 40l5 2 4-1.5 4 1.5 5-2q0 12-9 18-9-6-9-18z"],
    ["#a5402e", "M47.5 44h5v1.4h-5z"],
    [GOLD, "M40 32l-2-14 7 6 5-9 5 9 7-6-2 14z"],
    [SUIT, "M50 24.5l2.2 3-2.2 3-2.2-3z"],
  ],
  Q: [
    ["#8a4524", "M39 36a11 11 0 0 1 22 0q0 9 5 19H34q5-10 5-19z"],
    [SUIT, "M28 70q0-16 15-18h14q15 2 15 18z"],
    [TEAL, "M41 54h18l-4 16H45z"],
    [GOLD, "M39 53l4-2h14l4 2-11 11z"],
    [SKIN, "M47 46h6v5l3 1-6 7-6-7 3-1z"],
    ...HEAD,
    ["#8a4524", "M41 37v-8h18v8q-6-1-9-6-3 5-9 6z"],
    ["#c23a2a", "M47.5 42.5h5L50 45z"],
    [GOLD, "M42 29l-2-8 6 3 4-7 4 7 6-3-2 8z"],
    [TEAL, "M67.5 44h1.4v18h-1.4z"],
    ["#c23a2a", "M64 37l2.5 2 1.7-3.5L70 39l2.5-2v4a4.2 4.2 0 0 1-8.5 0z"],
  ],
  J: [
    ["#8a5a2b", "M68 30h1.8v32H68z"],
    ["#9aa7ab", "M69 30l-3-6 3-9 3 9z"],
    [TEAL, "M28 70v-8q2-10 15-12h14q13 2 15 12v8z"],
    [SUIT, "M50 50h7q13 2 15 12v8H50z"],
    [GOLD, "M34 54l5-3 25 19h-9z"],
    ["#c98f32", "M40 30h20l2 14q-12 5-24 0z"],
    ["#fffaf0", "M43 46h14l3 6-7 2-3-3-3 3-7-2z"],
    ...HEAD,
    ["#a5402e", "M47 42.5h6q-3 3-6 0z"],
    [GOLD, "M53 27q0-11 11-12-1 9-11 12z"],
    [SUIT, "M38 32q-1-9 12-9t12 9z"],
    [TEAL, "M38.5 30h23v3h-23z"],
  ],
};

/** @param {string} rank */
export function courtFigure(rank) {
  return FIGURES[rank].map(([fill, d]) => svg("path", { fill, d }));
}
