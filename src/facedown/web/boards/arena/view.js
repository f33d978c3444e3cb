// The types of Arena's view and book, and a fighter's name and portrait.

import { html } from "../../dom.js";
import { fileUrl } from "../../lib/files.js";
import { generatePortrait } from "./portrait.js";

/**
 * @typedef {"attack" | "defend" | "feint" | "maneuver"} Strategy
 *
 * @typedef {object} Fighter
 * @property {string} name
 * @property {number} level
 * @property {number} points
 * @property {number} life
 * @property {number} max_life
 * @property {number} attack
 * @property {number} max_attack
 * @property {number} defence
 * @property {number} max_defence
 *
 * @typedef {object} Deed One fighter's part in a round.
 * @property {Strategy} strategy
 * @property {number} coins
 * @property {number} heads
 * @property {"none" | "hurt" | "hurt_double" | "healed" | "penalised"} effect
 * @property {number} change
 * @property {"attack" | "defence" | null} lowered
 * @property {Fighter} fighter The fighter after the round.
 *
 * @typedef {object} View
 * @property {"choose" | "fight" | "over"} phase
 * @property {number} fight
 * @property {number} round
 * @property {Fighter} adventurer
 * @property {Fighter | null} adversary
 * @property {boolean} drawn Whether this adversary was picked at random.
 * @property {Strategy | null} chosen
 * @property {(Strategy | null)[]} [choices] Both seats' strategies, where all is revealed.
 * @property {Partial<Record<Strategy, number>>} coins
 * @property {{round: number, deeds: Deed[], recovered: boolean} | null} last
 * @property {{points: number, raised: "attack" | "defence" | null} | null} victory
 * @property {number} victories
 * @property {number | null} reward
 * @property {number} penalties_end
 * @property {number} next_level
 * @property {number} adversaries
 * @property {Record<string, {portrait: string | null, names: Record<string, string>}>} looks
 *
 * @typedef {object} Page An adversary in the player's book.
 * @property {string} name
 * @property {string} title
 * @property {string | null} portrait
 * @property {number} level
 * @property {number} points
 * @property {number} life
 * @property {number} attack
 * @property {number} defence
 *
 * @typedef {import("../../types.js").Table<View>} Table
 */

// More coins would crowd the ring. Their number is written beside them.
export const MOST_COINS_DRAWN = 15;

/** @param {{name: string, portrait: string | null} | null} creature Null gives a silhouette. */
export function face(creature) {
  if (creature && !creature.portrait) return generatePortrait(creature.name);
  const src = fileUrl(`boards/arena/portraits/${creature?.portrait ?? "unknown"}.svg`);
  return html("img", { class: "arena-face", src, alt: "", width: 120, height: 120 });
}

/**
 * A fighter's name in the reader's language.
 * @param {View} view
 * @param {Fighter} fighter
 */
export function titleOf(view, { name }) {
  return view.looks[name].names[document.documentElement.lang] ?? name;
}
