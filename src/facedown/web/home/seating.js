// The part of a form that asks who plays: the opponent, the seat, and two friends' names.

import { html } from "../dom.js";
import { _ } from "../language.js";
import { FRIEND, lastNames } from "./choices.js";
import { radioField, textField } from "./fields.js";

/** @import {Game} from "../games.js" */
/** @import {Seating} from "./choices.js" */

/**
 * @param {Game} game
 * @param {string[]} seatLabels
 */
export function seatingFields(game, seatLabels) {
  const friend = { name: FRIEND, label: _("A friend at this screen") };
  const opponent = radioField("opponent", _("Opponent"), [...game.agents, friend]);
  const seats = seatLabels.map((label, seat) => ({ name: String(seat), label }));
  const seat = radioField("seat", _("Your seat"), seats);
  const fields = [_("Your name"), _("Your friend's name")].map((label) => textField(label, {}));
  const naming = html("div", { class: "names" }, ...fields.map(({ element }) => element));
  const names = () => fields.map((field) => field.read());
  const showNaming = () => (naming.hidden = opponent.read() !== FRIEND);

  opponent.element.addEventListener("change", showNaming);
  lastNames().forEach((name, at) => fields[at].write(name));

  return {
    element: html("div", { class: "seating" }, opponent.element, naming, seat.element),
    names,

    /** @returns {Seating} */
    read: () => ({ opponent: opponent.read() ?? game.default_agent, seat: Number(seat.read()) }),

    /** @param {Seating} seating */
    write(seating) {
      opponent.write(seating.opponent);
      seat.write(seating.seat);
      showNaming();
    },

    /** Why nobody can sit down like this, or an empty text. */
    fault() {
      const [first, second] = names();
      const named = opponent.read() !== FRIEND || (first && second && first !== second);
      return named ? "" : _("Give each player a name of their own.");
    },
  };
}
