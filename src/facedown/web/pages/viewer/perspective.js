// The "Watch as" switch: one seat's perspective, or everything revealed.

import { html, setAria } from "../../dom.js";
import { _ } from "../../language.js";

/** @import {Perspective} from "./film.js" */

/** @type {Perspective[]} */
const PERSPECTIVES = [0, 1, null];

/**
 * Buttons, because radio buttons would keep the arrow keys from stepping through the moves.
 * @param {string[]} players
 * @param {(perspective: Perspective) => void} onChoose
 */
export function perspectiveSwitch(players, onChoose) {
  const buttons = PERSPECTIVES.map((perspective) => {
    const label = perspective === null ? _("All revealed") : players[perspective];
    return html("button", { type: "button", onclick: () => onChoose(perspective) }, label);
  });
  const legend = html("legend", {}, _("Watch as"));

  return {
    element: html("fieldset", { class: "perspective" }, legend, ...buttons),

    /** @param {Perspective} chosen */
    draw(chosen) {
      buttons.forEach((one, at) => setAria(one, { pressed: PERSPECTIVES[at] === chosen }));
    },
  };
}
