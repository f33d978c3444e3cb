// The choice of whose eyes to watch through.

import { html } from "../dom.js";
import { _ } from "../language.js";

/** @import {Angle} from "./film.js" */

/** @type {Angle[]} */
const ANGLES = [0, 1, null];

/**
 * Buttons, because radio buttons would keep the arrow keys from stepping through the moves.
 * @param {string[]} players
 * @param {Angle} first
 * @param {(angle: Angle) => void} onChoose
 */
export function angleSwitch(players, first, onChoose) {
  const buttons = ANGLES.map((angle, at) => {
    function onclick() {
      buttons.forEach((one, index) => (one.ariaPressed = String(index === at)));
      onChoose(angle);
    }
    const label = angle === null ? _("All revealed") : players[angle];
    return html("button", { type: "button", "aria-pressed": angle === first, onclick }, label);
  });
  const legend = html("legend", {}, _("Watch as"));
  return html("fieldset", { class: "angle" }, legend, ...buttons);
}
