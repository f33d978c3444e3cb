// The form fields for who plays: the opponent, the seat, names and online settings.

import { ladder } from "../../coach/levels.js";
import { html } from "../../dom.js";
import { _ } from "../../language.js";
import { termsFields, USUAL_TERMS } from "../online/terms.js";
import { FRIEND, lastNames, ONLINE } from "./choices.js";
import { radioField, switchField, textField } from "./fields.js";

/** @import {Game} from "../../lib/games.js" */
/** @import {Seating} from "./choices.js" */

/**
 * @param {Game} game
 * @param {string[]} seatLabels
 * @param {{online?: boolean}} [offer]
 */
export function seatingFields(game, seatLabels, { online = false } = {}) {
  const friend = { name: FRIEND, label: _("A friend at this screen") };
  const someone = { name: ONLINE, label: _("Someone online") };
  const opponents = [...ladder(game), friend, ...(online ? [someone] : [])];
  const opponent = radioField("opponent", _("Opponent"), opponents);
  const terms = termsFields();
  const hints = switchField("hints", _("Allow hints"));
  const seats = seatLabels.map((label, seat) => ({ name: String(seat), label }));
  const seat = radioField("seat", _("Your seat"), seats);
  const fields = [_("Your name"), _("Your friend's name")].map((label) => textField(label, {}));
  const naming = html("div", { class: "names" }, ...fields.map(({ element }) => element));
  const names = () => fields.map((field) => field.read());
  const isOnline = () => opponent.read() === ONLINE;

  function showDetails() {
    naming.hidden = opponent.read() !== FRIEND;
    terms.element.hidden = !isOnline();
    // Against the computer, hints are always allowed.
    hints.element.hidden = !online || (naming.hidden && !isOnline());
  }

  opponent.element.addEventListener("change", showDetails);
  lastNames().forEach((name, at) => fields[at].write(name));
  const parts = [opponent.element, naming, terms.element, hints.element, seat.element];

  return {
    element: html("div", { class: "seating" }, ...parts),
    names,
    relabelSeats: seat.relabel,
    saveName: async () => isOnline() && terms.name.save(),

    /** @returns {Seating} */
    read: () => ({
      opponent: opponent.read() ?? game.default_agent,
      seat: Number(seat.read()),
      terms: terms.read(),
      hints: !hints.element.hidden && hints.read(),
    }),

    /** @param {Seating} seating */
    write(seating) {
      const offered = opponents.some(({ name }) => name === seating.opponent);
      opponent.write(offered ? seating.opponent : game.default_agent);
      seat.write(seating.seat);
      terms.write(seating.terms ?? USUAL_TERMS);
      hints.write(seating.hints);
      showDetails();
    },

    /** A validation error, or an empty string. */
    fault() {
      if (isOnline() && terms.name.isMissing()) return _("Give a name for others to call you.");
      const [first, second] = names();
      const named = opponent.read() !== FRIEND || (first && second && first !== second);
      return named ? "" : _("Give each player a name of their own.");
    },
  };
}
