// Players' names as others see them. A guest may choose any name, so theirs has a mark.

import { playerName } from "../../coach/levels.js";
import { html } from "../../dom.js";
import { _ } from "../../language.js";

/** @import {Player} from "../../types.js" */

/** The mark is an element beside the name, so no name can imitate it, turn it round or hide it. */
export function guestMark() {
  return html("span", { class: "guest-mark" }, _("Guest"));
}

/** @param {Player | null} player */
export function markedName(player) {
  const name = html("bdi", {}, playerName(player));
  return player?.guest ? [name, " ", guestMark()] : [name];
}

/**
 * A sentence in which each name is marked.
 * @param {(facts: Record<string, string>) => string} sentence Translates it with these facts.
 * @param {Record<string, Player | null>} players By their placeholders.
 */
export function withNames(sentence, players) {
  const slots = Object.fromEntries(Object.keys(players).map((key) => [key, `\0${key}\0`]));
  const parts = sentence(slots).split("\0");
  return html("span", {}, ...parts.flatMap((x, at) => (at % 2 ? markedName(players[x]) : [x])));
}
