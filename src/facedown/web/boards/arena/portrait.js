// Generates a portrait from an adversary's name, for an adversary that has no picture. The same
// name always gives the same face. Each part is drawn for the left half and mirrored.

import { svg } from "../../dom.js";

const [BONE, DARK, GOLD] = ["#f7efd9", "#1b2428", "#e0ac45"];

// Background and disc colours. All are dark and all skins are light, so any pair has contrast.
const GROUNDS = [
  ["#3d2a55", "#573b78"],
  ["#17404a", "#22606c"],
  ["#5c1f2b", "#84303a"],
  ["#1f3560", "#2f4d86"],
  ["#2c4424", "#426434"],
  ["#56351a", "#7d4d22"],
];
// Each skin's colour and its shadow colour.
const SKINS = [
  ["#8fc05a", "#5f8c3a"],
  ["#e8835a", "#b0502f"],
  ["#7cc4c0", "#488f90"],
  ["#b79ae0", "#8265b3"],
  ["#e2bd66", "#ac8436"],
  ["#aebcc0", "#748589"],
  ["#e795a8", "#b25e75"],
  ["#86aee8", "#557bb8"],
];
const GLOWS = ["#ffd84d", BONE, "#c9ffe0"];

const HEADS = [
  "M61 28c-19 0-29 13-29 33s11 34 29 34z",
  "M61 29H42q-9 0-10 10l-3 40q0 15 16 15h16z",
  "M61 28c-20 0-31 8-30 26 1 20 14 38 30 46z",
  "M61 27c-15 0-23 9-25 25l-9 24q4 20 34 20z",
];
const CROWNS = [
  "M38 44C20 38 14 22 21 7c3 14 12 21 27 24z",
  "M41 38L38 12l14 19zM53 31l8-21v21z",
  "M42 38C34 20 14 22 14 40c0 10 8 15 15 12-6-3-7-8-5-13 3-6 9-4 11 8z",
  "M46 34L36 24l-14-2 1-4 11 1-5-11 4-2 6 14 5-11 4 2-4 12 9 8z",
  "M53 31l8-27v27z",
];
const EARS = [
  "M36 50L9 42c3 16 12 26 27 28z",
  "M36 48l-20-3 7 9-11 7 12 3-5 10 17-3z",
  "M36 52c-16-8-21 14-1 18z",
  "M37 46C20 46 13 66 17 84c9-5 16-13 20-22z",
];
/** @type {{brow: string, eyes: [number, number, number][]}[]} Each eye's centre and radius. */
const GAZES = [
  { brow: "M37 43l21 9-1 5-21-8z", eyes: [[47, 56, 6.5]] },
  { brow: "M44 39l17 4v6l-18-4z", eyes: [[60, 55, 11.5]] },
  { brow: "M38 49l17 4-1 4-17-4z", eyes: [[46, 59, 5.5], [60, 43, 5.5]] },
  { brow: "M36 47q11-9 22 0l-1 4q-10-6-20 0z", eyes: [[47, 56, 8]] },
  { brow: "M39 40l19 6-1 3-19-5z", eyes: [[43, 50, 4], [51, 59, 5]] },
];
const MOUTHS = [
  { gap: "M61 75H44q3 13 17 13z", teeth: "M46 75l4 9 3-9zM55 75l2.5 5 2.5-5z" },
  { gap: "M61 76q-11 0-18 7l18 2z", teeth: "M43 84c-4-7-3-13 0-17 1 6 4 11 8 17z" },
  { gap: "M61 77q-12 0-20-5 5 16 20 16z", teeth: "M44 73l4 8 3-5 4 7 3-6 3 6v-7z" },
  { gap: "M61 74H49q-5 6 0 12h12z", teeth: "M49 74h5v5h-5zM55 74h6v5h-6zM52 82h5v4h-5z" },
];
const BODIES = [
  { trunk: "M61 86C30 86 9 97 6 120h55z", trim: "M12 106L5 87l17 12zM24 98l-1-18 13 13z" },
  { trunk: "M61 90L20 78l10 20Q12 104 9 120h52z", trim: "M61 103l-6 7 6 8z" },
  { trunk: "M61 88C36 88 18 98 14 120h47z", trim: "M36 96l5 12 4-8 6 13 4-9 6 13v-17z" },
];

/** @param {string} name */
export function generatePortrait(name) {
  const pick = picker(name);
  const [[wall, disc], [skin, shade], glow] = [pick(GROUNDS), pick(SKINS), pick(GLOWS)];
  const [head, ear, crown, horn] = [pick(HEADS), pick(EARS), pick(CROWNS), pick([BONE, GOLD])];
  const [{ brow, eyes }, { gap, teeth }] = [pick(GAZES), pick(MOUTHS)];
  const { trunk, trim } = pick(BODIES);
  return svg(
    "svg",
    { class: "arena-face", viewBox: "0 0 120 120", "aria-hidden": true },
    svg("rect", { width: 120, height: 120, fill: wall }),
    dot(60, 56, 49, disc),
    ...both(shape(trunk, DARK), shape(trim, horn), shape(crown, horn), shape(ear, shade)),
    ...both(shape(head, skin)),
    mirrored(svg("path", { d: head, fill: shade, opacity: 0.25, transform: "translate(-1)" })),
    ...eyes.flatMap(([x, y, r]) =>
      both(dot(x, y, r + 1.5, shade), dot(x, y, r, glow), dot(x, y, r * 0.42, DARK)),
    ),
    ...both(shape(brow, DARK), dot(56.5, 69.5, 1.4, DARK), shape(gap, DARK)),
    ...both(shape(teeth, BONE)),
  );
}

/**
 * A pseudo-random chooser, seeded with the name.
 * @param {string} name
 */
function picker(name) {
  let state = 1;
  /** @param {number} salt */
  function stir(salt) {
    state = Math.imul(state ^ salt ^ (state >>> 15), 0x2c1b3c6d) + 0x9e3779b9;
    return (state ^= state >>> 13) >>> 8;
  }
  for (const letter of name) stir(letter.codePointAt(0) ?? 0);
  /**
   * @template Part
   * @param {Part[]} parts
   */
  const pick = (parts) => parts[stir(0) % parts.length];
  return pick;
}

/** @param {...SVGElement} parts */
function both(...parts) {
  return [...parts, mirrored(...parts.map((part) => part.cloneNode()))];
}

/** @param {...Node} parts */
function mirrored(...parts) {
  return svg("g", { transform: "matrix(-1 0 0 1 120 0)" }, ...parts);
}

/**
 * @param {string} d
 * @param {string} fill
 */
function shape(d, fill) {
  return svg("path", { d, fill });
}

/**
 * @param {number} cx
 * @param {number} cy
 * @param {number} r
 * @param {string} fill
 */
function dot(cx, cy, r, fill) {
  return svg("circle", { cx, cy, r, fill });
}
