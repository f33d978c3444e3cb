// The list of a film's moves, as far as the chosen perspective knows them.

import { html } from "../../dom.js";
import { _ } from "../../language.js";

/** @import {Child} from "../../dom.js" */
/** @import {Frame} from "./film.js" */

/**
 * @param {string[]} players
 * @param {(step: number) => void} onPick
 * @param {(step: number) => Child[]} [beside] More to show in a move's row.
 */
export function moveList(players, onPick, beside = () => []) {
  const element = html("ol", { class: "moves", "aria-label": _("Moves"), onkeydown: steer });
  /** @type {Frame[]} */
  let listed = [];
  /** @type {HTMLElement[]} */
  let rows = [];
  let current = 0;

  /**
   * @param {Frame} frame
   * @param {number} step
   */
  function row({ by, said, ending }, step) {
    const words = step === 0 ? _("Start") : ending ? _("The game ends") : _("in secret");
    return html(
      "button",
      { type: "button", tabindex: -1, "data-seat": by, onclick: () => onPick(step) },
      html("span", { class: "number" }, step),
      " ",
      by !== null && html("bdi", { class: "who" }, players[by]),
      " ",
      said === null ? html("i", {}, words) : html("code", { title: said }, said),
      ...beside(step),
    );
  }

  /** @param {KeyboardEvent} event */
  function steer(event) {
    const target = { ArrowUp: current - 1, ArrowDown: current + 1 }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    if (rows[target]) onPick(target);
  }

  /**
   * @param {Frame[]} frames
   * @param {number} step
   */
  function draw(frames, step) {
    const hadFocus = element.contains(document.activeElement);
    if (frames !== listed) {
      rows = (listed = frames).map(row);
      element.replaceChildren(...rows.map((one) => html("li", {}, one)));
    }
    // The whole list is one stop for Tab.
    Object.assign(rows[current], { tabIndex: -1, ariaCurrent: null });
    const chosen = Object.assign(rows[(current = step)], { tabIndex: 0, ariaCurrent: "step" });
    if (hadFocus) chosen.focus({ preventScroll: true });
    // Not scrollIntoView, which would also move the page away from the board.
    const [top, height] = [chosen.offsetTop, chosen.offsetHeight];
    const least = top + 2 * height - element.clientHeight;
    element.scrollTop = Math.min(Math.max(element.scrollTop, least), top - height);
  }

  return { element, draw };
}
