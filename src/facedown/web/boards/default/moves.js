// The legal moves as buttons, and a field to type one in when they are many or are not listed.

import { html, setAria } from "../../dom.js";
import { _, ngettext } from "../../language.js";
import { oneTabStop } from "../focus.js";

/** @import {Send, Table} from "../../types.js" */
/** @import {CellChoice} from "./cell-choice.js" */

const FEW = 4;
const MANY = 30;
const MOST = 400;

/** @param {Send} send */
export function createMoves(send) {
  /** @type {string[]} */
  let offered = [];
  /** @type {Record<string, string>} */
  let labels = {};
  let isAsked = false;
  /** @type {{seat: number | null, occasion: string, moves: string} | undefined} */
  let drawn;

  const list = html("div", { class: "move-list", role: "group", "aria-label": _("Moves") });
  const markStop = oneTabStop(list);
  const note = html("p", { class: "note", "aria-live": "polite" });
  const typing = { type: "text", autocomplete: "off", autocapitalize: "none", spellcheck: "false" };
  const field = html("input", { ...typing, oninput: drawButtons });
  const play = html("button", { class: "button primary" }, _("Play this move"));
  const label = html("label", {}, html("span", {}, _("Type a move")), field);
  const form = html("form", { onsubmit: submit }, label, play);
  const element = html("div", { class: "move-tray" }, form, list, note);

  /** @param {string} move */
  const labelOf = (move) => (Object.hasOwn(labels, move) ? labels[move] : move);

  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    const text = field.value.trim();
    if (isAsked && text) send(text);
  }

  /**
   * Among many moves, the words that a row shares are written once, before its buttons.
   * @param {string[]} moves
   */
  function drawRow(moves) {
    const stem = stemOf(labelOf(moves[0] ?? ""));
    const isShared = offered.length > MANY && moves.every((x) => stemOf(labelOf(x)) === stem);
    const start = isShared ? stem.length : 0;
    const buttons = moves.map((move) => {
      const states = { "aria-label": start ? labelOf(move) : null, "aria-disabled": !isAsked };
      const onclick = () => isAsked && send(move);
      const attributes = { type: "button", class: "button", value: move, onclick, ...states };
      return html("button", attributes, labelOf(move).slice(start));
    });
    const heading = start > 0 && html("b", { "aria-hidden": true }, stem);
    return html("div", {}, heading, html("div", {}, ...buttons));
  }

  function drawButtons() {
    const typed = form.hidden ? "" : field.value.trim().toLowerCase();
    const found = offered.filter((move) => labelOf(move).toLowerCase().includes(typed));
    const buttons = () => [...list.querySelectorAll("button")];
    const focused = buttons().find((one) => one === document.activeElement)?.value;
    const rows = inRows(found.slice(0, MOST)).map(drawRow);
    const more = found.length - MOST;
    const rest = ngettext("Type to find {count} more.", "Type to find {count} more.", more);
    list.replaceChildren(...rows, more > 0 ? html("p", { class: "note" }, rest) : "");
    const successor = buttons().find(({ value }) => value === focused);
    successor?.focus({ preventScroll: true });
    markStop();
  }

  return {
    element,
    stop: markStop,

    /**
     * @param {Table} table
     * @param {CellChoice} choice
     */
    draw({ seat, legal, layout, replay, result }, { complete, needsCell, pressed, occasion }) {
      isAsked = legal === null || legal.length > 0;
      const moves = JSON.stringify([occasion, legal, pressed]);
      if (occasion !== drawn?.occasion) field.value = "";
      // While the other player moves, the last buttons stay, so the board and the focus keep still.
      if (isAsked ? moves !== drawn?.moves : seat !== drawn?.seat) {
        [offered, labels] = [complete, layout?.labels ?? {}];
        form.hidden = legal !== null && offered.length <= MANY;
        list.classList.toggle("few", offered.length <= FEW);
        list.classList.toggle("many", offered.length > MANY);
        drawButtons();
      }
      drawn = { seat, occasion, moves };
      for (const button of element.querySelectorAll("button")) {
        setAria(button, { disabled: !isAsked });
      }
      const ask = pressed.length ? _("Now choose the next cell.") : _("Choose a cell.");
      const words = isAsked ? (needsCell ? ask : "") : _("Wait for your turn.");
      if (note.textContent !== words) note.textContent = words;
      note.classList.toggle("visually-hidden", !needsCell && (offered.length > 0 || !form.hidden));
      setAria(note, { hidden: !isAsked });
      element.hidden = seat === null || !!replay || !!result;
    },
  };
}

/** @param {string} move */
function stemOf(move) {
  return move.slice(0, move.lastIndexOf(" ") + 1);
}

/**
 * Puts neighbours that differ only in their last word, such as `2 x 4` and `2 x 5`, in one row.
 * @param {string[]} moves
 */
function inRows(moves) {
  /** @type {string[][]} */
  const runs = [];
  for (const move of moves) {
    const last = runs.at(-1);
    if (last && stemOf(last[0]) === stemOf(move)) last.push(move);
    else runs.push([move]);
  }
  // Rows of one or two would make a long column.
  return moves.length > FEW && moves.length > 2 * runs.length ? runs : [moves];
}
