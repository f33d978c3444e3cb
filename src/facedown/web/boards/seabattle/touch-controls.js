// Touch controls for a grid whose cells are too small for a finger. A tap only aims, and these
// buttons adjust the aim and confirm it. The style sheet shows them when needed.

import { html, isDisabled, isRendered, setAria, svg } from "../../dom.js";
import { _ } from "../../language.js";

/** @import {Spot} from "./notation.js" */

/**
 * @param {(by: Spot) => void} nudge
 * @param {() => void} act
 */
export function touchControls(nudge, act) {
  /**
   * @param {string} label
   * @param {Spot} by
   */
  function arrow(label, by) {
    const { column: x, row: y } = by;
    const head = svg("path", { d: "M-3-6l6 6-6 6", transform: `matrix(${x} ${y} ${-y} ${x} 0 0)` });
    return html(
      "button",
      { type: "button", class: "button nudge", "aria-label": label, onclick: () => nudge(by) },
      svg("svg", { viewBox: "-10 -10 20 20", "aria-hidden": true }, head),
    );
  }

  /** @type {HTMLButtonElement} */
  const trigger = html("button", {
    type: "button",
    class: "button primary",
    onclick: () => isDisabled(trigger) || act(),
  });
  const spoken = html("p", { class: "visually-hidden", "aria-live": "polite" });
  const buttons = html(
    "div",
    { class: "touch-controls-buttons" },
    arrow(_("Aim left"), { column: -1, row: 0 }),
    arrow(_("Aim up"), { column: 0, row: -1 }),
    arrow(_("Aim down"), { column: 0, row: 1 }),
    arrow(_("Aim right"), { column: 1, row: 0 }),
    trigger,
    spoken,
  );

  return {
    element: html("div", { class: "touch-controls" }, buttons),
    inUse: () => isRendered(buttons),

    /** @param {string | null} words What is in the cell that has just been aimed at. */
    say: (words) => (spoken.textContent = words),

    /** @param {{label: string, allowed: boolean} | null} offer Null while nothing is aimed at. */
    draw(offer) {
      spoken.textContent = "";
      trigger.textContent = offer?.label ?? _("Tap a cell to aim");
      setAria(trigger, { disabled: !offer?.allowed });
    },
  };
}
