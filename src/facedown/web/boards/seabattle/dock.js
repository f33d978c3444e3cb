// Beside the chart while ships are placed: the ships that wait, and the editor's buttons.

import { html, isDisabled, setAria } from "../../dom.js";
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
    const onclick = () => !isDisabled(button) && order(command);
    /** @type {HTMLButtonElement} */
    const button = html(
      "button",
      { type: "button", class: look, "data-command": command, onclick },
      ...content,
    );
    return button;
  }

  const shipButtons = [...new Set(lengths)].map((length) => {
    const count = html("span", { class: "count" });
    const button = control(`ship ${length}`, "ship-button", shipPicture(length), count);
    button.addEventListener("pointerdown", (event) => {
      if (!isDisabled(button)) onGrab(event, length);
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
  const group = { class: "ship-buttons", role: "group", "aria-label": title };
  const element = html(
    "div",
    { class: "dock" },
    html("h2", {}, title),
    html("div", group, ...shipButtons.map(({ button }) => button)),
    html("div", { class: "orders" }, rotate, back, random, clear, done),
    html("p", { class: "keys" }, keys),
  );

  /** @param {Draft} draft */
  function update(draft) {
    for (const { length, count, button } of shipButtons) {
      const left = draft.left.filter((other) => other === length).length;
      count.textContent = `×${left}`;
      const label = _("Ships of length {length}: {count} to place", { length, count: left });
      setAria(button, { label, pressed: length === draft.length, disabled: !left });
    }
    rotate.dataset.direction = draft.direction;
    setAria(rotate, { disabled: draft.ready });
    for (const one of [back, clear]) setAria(one, { disabled: !draft.ships.length });
    setAria(done, { disabled: !draft.ready });
  }

  return { element, keys, update };
}
