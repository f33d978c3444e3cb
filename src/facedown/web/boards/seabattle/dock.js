// Beside the chart while ships are placed: the ships that wait, and the editor's buttons.

import { html } from "../../dom.js";
import { _, pgettext } from "../../language.js";
import { shipPicture } from "./art.js";

/** @import {Draft} from "./notation.js" */

/**
 * @param {number[]} lengths
 * @param {(command: string) => void} order
 * @param {(event: PointerEvent, length: number) => void} onGrab
 */
export function dock(lengths, order, onGrab) {
  /**
   * @param {string} command
   * @param {string} look
   * @param {...(string | Node)} content
   */
  function control(command, look, ...content) {
    const onclick = () => button.ariaDisabled !== "true" && order(command);
    /** @type {HTMLButtonElement} */
    const button = html(
      "button",
      { type: "button", class: look, "data-command": command, onclick },
      ...content,
    );
    return button;
  }

  const berths = [...new Set(lengths)].map((length) => {
    const count = html("span", { class: "count" });
    const button = control(`ship ${length}`, "berth", shipPicture(length), count);
    button.addEventListener("pointerdown", (event) => {
      if (button.ariaDisabled !== "true") onGrab(event, length);
    });
    return { length, count, button };
  });
  const rotate = control("rotate", "button", _("Rotate"));
  const back = control("back", "button", _("Take back"));
  const random = control("random", "button", pgettext("place the ships", "Random"));
  const clear = control("clear", "button", _("Clear"));
  const done = control("done", "button primary", _("Confirm fleet"));
  rotate.setAttribute("aria-keyshortcuts", "R");

  const title = _("Ships to place");
  const keys = _("Arrow keys move, Enter places, and R rotates.");
  const group = { class: "berths", role: "group", "aria-label": title };
  const element = html(
    "div",
    { class: "dock" },
    html("h2", {}, title),
    html("div", group, ...berths.map(({ button }) => button)),
    html("div", { class: "orders" }, rotate, back, random, clear, done),
    html("p", { class: "keys" }, keys),
  );

  /** @param {Draft} draft */
  function update(draft) {
    for (const { length, count, button } of berths) {
      const left = draft.left.filter((other) => other === length).length;
      count.textContent = `×${left}`;
      button.ariaLabel = _("Ships of length {length}: {count} to place", { length, count: left });
      button.ariaPressed = String(length === draft.length);
      button.ariaDisabled = String(!left);
    }
    rotate.dataset.direction = draft.direction;
    rotate.ariaDisabled = String(draft.ready);
    back.ariaDisabled = clear.ariaDisabled = String(!draft.ships.length);
    done.ariaDisabled = String(!draft.ready);
  }

  return { element, keys, update };
}
