// A grid panel. Its cells are buttons, which share one Tab stop.

import { html, isDisabled, setAria } from "../../dom.js";
import { _ } from "../../language.js";
import { oneTabStop } from "../focus.js";

/** @import {Panel} from "../../api-docs/schemas.js" */
/** @import {CellChoice} from "./cell-choice.js" */

const COLOURS = 4;

/** @param {(cell: string) => void} press */
export function createGrid(press) {
  const heading = html("h2");
  const cells = html("div", { class: "cells", role: "group" });
  const markStop = oneTabStop(cells);
  /** @type {Panel | undefined} */
  let shown;
  let occasion = "";
  /** @type {Map<string, HTMLElement>} */
  let buttons = new Map();

  /**
   * @param {string} name
   * @param {string | null} mark
   * @param {boolean} isNew
   */
  function cell(name, mark, isNew) {
    const label = _("{label}: {text}", { label: name, text: mark ?? _("empty") });
    const colour = (mark?.codePointAt(0) ?? 0) % COLOURS;
    const drawing = { class: isNew ? "new" : "", "data-colour": colour, "--length": mark?.length };
    /** @type {HTMLElement} */
    const button = html(
      "button",
      { type: "button", "aria-label": label, onclick: () => isDisabled(button) || press(name) },
      mark && html("b", drawing, mark),
    );
    buttons.set(name, button);
    return button;
  }

  /**
   * @param {Panel} panel
   * @param {boolean} isNextStep
   */
  function build({ label, columns, rows }, isNextStep) {
    const [focused] = [...buttons].find(([, button]) => button === document.activeElement) ?? [];
    const edge = (text = "") => html("span", { "aria-hidden": true }, text);
    buttons = new Map();
    const lines = rows.flatMap((row, y) => [
      edge(row.label),
      ...row.items.map((mark, x) =>
        cell(columns[x] + row.label, mark, isNextStep && mark !== shown?.rows[y]?.items[x]),
      ),
    ]);
    heading.textContent = label;
    setAria(cells, { label });
    cells.style.setProperty("--columns", String(Math.max(columns.length, 1)));
    cells.replaceChildren(edge(), ...columns.map((letter) => edge(letter)), ...lines);
    if (focused) buttons.get(focused)?.focus({ preventScroll: true });
    markStop();
  }

  return {
    element: html("section", { class: "part grid" }, heading, cells),

    /**
     * @param {Panel} panel
     * @param {boolean} isNextStep
     * @param {CellChoice} choice
     */
    draw(panel, isNextStep, choice) {
      const isSame = JSON.stringify(panel) === JSON.stringify(shown);
      if (!isSame || occasion !== choice.occasion) build(panel, isNextStep);
      [shown, occasion] = [panel, choice.occasion];
      for (const [name, button] of buttons) {
        const isPressed = panel.pressable && choice.pressed.includes(name);
        const mayPress = panel.pressable && choice.mayPress(name);
        setAria(button, { disabled: !mayPress, pressed: isPressed || null });
        if (panel.pressable) button.dataset.move = choice.moveAt(name) ?? name;
      }
    },
  };
}
