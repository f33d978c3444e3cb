// Playing cards, such as `SQ` or the ace `H1`: their names, and their faces, 100 by 140.

import { html, svg } from "../dom.js";
import { _ } from "../language.js";
import { fileUrl } from "../lib/files.js";
import { courtFigure } from "./courts.js";

export const SUITS = ["S", "H", "C", "D"];

const UPSIDE_DOWN = "rotate(180 50 70)";

/** @type {Record<string, string>} Each is about 20 across, around the origin. */
const PIPS = {
  S: "M0-10C3-5 9-2 9 3c0 5-6 6-8 2 0 3 1 4 3 5h-8c2-1 3-2 3-5-2 4-8 3-8-2 0-5 6-8 9-13z",
  H: "M0 10C-3 5-9.5 1-9.5-4c0-6 8-7.5 9.5-1 1.5-6.5 9.5-5 9.5 1C9.5 1 3 5 0 10z",
  C: "M-2.5-1.5a4.6 4.6 0 1 1 5 0A4.6 4.6 0 1 1 1 4c0 3 1 5 3 6h-8c2-1 3-3 3-6a4.6 4.6 0 1 1-1.5-5.5z",
  D: "M0-10.5Q3.5-4.5 8 0 3.5 4.5 0 10.5-3.5 4.5-8 0-3.5-4.5 0-10.5z",
};

/** @type {Record<string, {sides: number[], middle: number[]}>} The heights of the pips. */
const LAYOUTS = {
  2: { sides: [], middle: [30, 110] },
  3: { sides: [], middle: [30, 70, 110] },
  4: { sides: [30, 110], middle: [] },
  5: { sides: [30, 110], middle: [70] },
  6: { sides: [30, 70, 110], middle: [] },
  7: { sides: [30, 70, 110], middle: [50] },
  8: { sides: [30, 70, 110], middle: [50, 90] },
  9: { sides: [28, 56, 84, 112], middle: [70] },
  10: { sides: [28, 56, 84, 112], middle: [42, 98] },
};

/** @param {string} card */
export function suitOf(card) {
  return card[0];
}

/** @param {string} suit */
export function suitName(suit) {
  return { S: _("Spades"), H: _("Hearts"), C: _("Clubs"), D: _("Diamonds") }[suit] ?? suit;
}

/** @param {string} rank */
export function rankName(rank) {
  const ranks = { A: _("Ace"), J: _("Jack"), Q: _("Queen"), K: _("King") };
  return new Map(Object.entries(ranks)).get(rank) ?? rank;
}

/** @param {string} card */
export function cardName(card) {
  const facts = { rank: rankName(card.slice(1).replace(/^1$/, "A")) };
  const names = [
    _("{rank} of spades", facts),
    _("{rank} of hearts", facts),
    _("{rank} of clubs", facts),
    _("{rank} of diamonds", facts),
  ];
  return names[SUITS.indexOf(suitOf(card))];
}

/** @param {string} suit */
export function suitSign(suit) {
  const sign = { class: `sign suit-${suit}`, viewBox: "-11 -11 22 22", role: "img" };
  return svg("svg", { ...sign, "aria-label": suitName(suit) }, pip(suit, 0, 0, 1));
}

export function back() {
  const src = fileUrl("cards/back.svg");
  return html("img", { class: "back", src, alt: "", draggable: "false" });
}

/**
 * Hidden from screen readers. The parent element supplies the label.
 * @param {string} card
 */
export function face(card) {
  const [suit, rank] = [suitOf(card), card.slice(1)];
  return sheet(`suit-${suit}`, ...middle(suit, rank), ...bothWays(() => corner(suit, rank)));
}

/**
 * A card with no suit: a court figure, or else its text.
 * @param {string} text
 */
export function plainFace(text) {
  const { length } = [...text];
  const index = () => (length > 2 ? [] : [svg("text", { x: 14, y: 26, ...squeezed(text) }, text)]);
  if (/^[JQK]$/.test(text)) {
    return sheet("plain", courtFrame(), ...bothWays(() => [...courtFigure(text), ...index()]));
  }
  const size = length > 2 ? Math.max(15, 115 / length) : 52;
  const fit = length > 7 ? { textLength: 86, lengthAdjust: "spacingAndGlyphs" } : {};
  const large = svg("text", { class: "large", x: 50, y: 70, "--size": `${size}px`, ...fit }, text);
  return sheet("plain", large, ...bothWays(index));
}

/**
 * @param {string} kind
 * @param {...SVGElement} drawing
 */
function sheet(kind, ...drawing) {
  return svg(
    "svg",
    { class: `face ${kind}`, viewBox: "0 0 100 140", "aria-hidden": true },
    svg("rect", { class: "stock", x: 0.5, y: 0.5, width: 99, height: 139, rx: 8 }),
    ...drawing,
  );
}

function courtFrame() {
  const frame = { x: 26, y: 12, width: 48, height: 116, rx: 3 };
  return svg("rect", { ...frame, fill: "#f6e9c8", stroke: "#b88c35" });
}

/** @param {string} rank */
function squeezed(rank) {
  return rank.length > 1 ? { textLength: 22, lengthAdjust: "spacingAndGlyphs" } : {};
}

/**
 * @param {string} suit
 * @param {string} rank
 */
function middle(suit, rank) {
  if (rank === "1") {
    const ring = { cx: 50, cy: 70, r: 29, fill: "none", stroke: "#d9ad4f", "stroke-width": 1.5 };
    return [svg("circle", ring), pip(suit, 50, 70, 2)];
  }
  if (!(rank in LAYOUTS)) {
    return [courtFrame(), ...bothWays(() => [...courtFigure(rank), pip(suit, 33, 20, 0.45)])];
  }
  const { sides, middle } = LAYOUTS[rank];
  const places = [...sides.flatMap((y) => [[36, y], [64, y]]), ...middle.map((y) => [50, y])];
  // The pips of the lower half are upside down, so that the card looks the same both ways up.
  return places.map(([x, y]) => pip(suit, x, y, y > 70 ? -0.92 : 0.92));
}

/**
 * @param {string} suit
 * @param {string} rank
 */
function corner(suit, rank) {
  const index = svg("text", { x: 14, y: 26, ...squeezed(rank) }, rank === "1" ? "A" : rank);
  return [index, pip(suit, 14, 41, 0.88)];
}

/** @param {() => SVGElement[]} draw */
function bothWays(draw) {
  return [svg("g", {}, ...draw()), svg("g", { transform: UPSIDE_DOWN }, ...draw())];
}

/**
 * @param {string} suit
 * @param {number} x
 * @param {number} y
 * @param {number} scale
 */
function pip(suit, x, y, scale) {
  const transform = `translate(${x} ${y}) scale(${scale})`;
  return svg("path", { d: PIPS[suit], fill: "currentColor", transform });
}
