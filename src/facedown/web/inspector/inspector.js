// The inspector: a game's diagrams and its log, both at one step. It does no networking.

import { html } from "../dom.js";
import { _ } from "../language.js";
import { button, closeOnBackdrop } from "../shell/controls.js";
import { activityAt } from "./activity.js";
import { diagramPanel } from "./diagrams.js";
import { logPanel } from "./log.js";

/** @import {Design, Step} from "./types.js" */

/**
 * It fills the height that its parent gives it, and otherwise takes a height of its own.
 * @param {object} parts
 * @param {Design} parts.automata
 * @param {(fileName: string) => Promise<string>} parts.picture Gives the text of an SVG file.
 * @param {(index: number) => void} parts.onSeek Called when the reader picks a step of the log.
 * @param {HTMLElement} [parts.toolbar] The caller's controls. They stay visible when it is
 *   enlarged.
 */
export function createInspector({ automata: { automata }, picture, onSeek, toolbar }) {
  const diagrams = diagramPanel(automata, picture);
  const log = logPanel(onSeek);
  const enlarge = button(null, _("Enlarge"), { class: "enlarge", onclick: toggleSize });
  const halves = html("div", { class: "halves" }, toolbar, diagrams.element, log.element);
  /** @type {HTMLDialogElement} */
  const dialog = html("dialog", {
    "aria-label": _("Inspector"),
    onclose: () => moveTo(element),
    // A board may listen for keys on the whole document, and these are not meant for it.
    onkeydown: (event) => event.stopPropagation(),
  });
  closeOnBackdrop(dialog);
  const element = html("div", { class: "inspector" }, halves, dialog);
  diagrams.element.querySelector("header")?.append(enlarge);
  /** @type {[Step[], number]} */
  let shown = [[], -1];

  function toggleSize() {
    if (dialog.open) return dialog.close();
    dialog.showModal();
    moveTo(dialog);
  }

  /** @param {HTMLElement} home */
  function moveTo(home) {
    home.prepend(halves);
    enlarge.textContent = dialog.open ? _("Shrink") : _("Enlarge");
    enlarge.focus({ preventScroll: true });
    // Moving an element resets its scroll position.
    show(...shown);
  }

  /**
   * @param {Step[]} steps
   * @param {number} index
   */
  function show(steps, index) {
    shown = [steps, index];
    diagrams.show(activityAt(automata, steps, index));
    log.show(steps, index);
  }

  return { element, show };
}
