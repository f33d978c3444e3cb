// Card animations. Each card is already in its new place, and is animated from the old one.

import { animate } from "../../dom.js";

/** @typedef {{x: number, y: number, width: number}} Spot A card's middle, and its width. */

const ARRIVED = { translate: "0 0", scale: "1" };
const EASING = "cubic-bezier(0.3, 0.1, 0.2, 1)";
const LONGEST_STAGGER_MS = 300;

/**
 * @param {Element} card
 * @returns {Spot}
 */
export function spotOf(card) {
  const { x, y, width, height } = card.getBoundingClientRect();
  // The box of a tilted card is wider than the card.
  return { x: x + width / 2, y: y + height / 2, width: card.clientWidth || width };
}

/**
 * The keyframe that puts a card back where it came from.
 * @param {Element} card
 * @param {Spot} from
 */
function departure(card, from) {
  const to = spotOf(card);
  return { translate: `${from.x - to.x}px ${from.y - to.y}px`, scale: `${from.width / to.width}` };
}

/**
 * @param {Element} card
 * @param {Spot} from
 * @param {boolean} flips
 */
export function lay(card, from, flips) {
  const turned = (/** @type {number} */ angle) => `perspective(40em) rotateY(${angle}deg)`;
  const frames = [
    { ...departure(card, from), transform: turned(flips ? 180 : 0) },
    { transform: turned(flips ? 180 : 0), offset: 0.3 },
    { ...ARRIVED, transform: turned(0) },
  ];
  return animate(card, frames, { duration: flips ? 520 : 320, easing: "ease-in-out" });
}

/**
 * Shakes the pile after a suit matches, so that the player sees the match.
 * @param {Element} pile
 */
export function shudder(pile) {
  const frames = [0, 0, -6, 6, -4, 4, 0, 0].map((angle) => ({ rotate: `${angle}deg` }));
  return animate(pile, frames, { duration: 520 });
}

/**
 * @param {Element[]} cards
 * @param {Spot} from
 */
export function gather(cards, from) {
  const stagger = Math.min(50, LONGEST_STAGGER_MS / cards.length);
  const flights = cards.map((card, order) => {
    const timing = { duration: 420, delay: order * stagger, easing: EASING };
    return animate(card, [departure(card, from), ARRIVED], { ...timing, fill: "backwards" });
  });
  return Promise.all(flights);
}
