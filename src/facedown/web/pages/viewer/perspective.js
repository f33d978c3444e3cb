// The "Watch as" switch: one seat's perspective, or everything revealed.

import { html, setAria } from "../../dom.js";
import { _ } from "../../language.js";

/** @import {Angle} from "./film.js" */

/** @type {Angle[]} */
const ANGLES = [0, 1, null];

/**
 * Buttons, because radio buttons would keep the arrow keys from stepping through the moves.
 * @param {string[]} players
 * @param {(angle: Angle) => void} onChoose
 */
export function angleSwitch(players, onChoose) {
  const buttons = ANGLES.map((angle) => {
    const label = angle === null ? _("All revealed") : players[angle];
    return html("button", { type: "button", onclick: () => onChoose(angle) }, label);
  });
  const legend = html("legend", {}, _("Watch as"));

  return {
    element: html("fieldset", { class: "angle" }, legend, ...buttons),

    /** @param {Angle} chosen */
    draw(chosen) {
      buttons.forEach((one, at) => setAria(one, { pressed: ANGLES[at] === chosen }));
    },
  };
}
