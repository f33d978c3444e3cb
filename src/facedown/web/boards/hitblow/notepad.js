// A guesser's private notes: each symbol is unmarked, crossed out or circled.

import { html, setAria } from "../../dom.js";
import { _ } from "../../language.js";
import { recall, remember } from "../../lib/storage.js";
import { oneTabStop } from "../focus.js";
import { nameOf, token } from "./symbols.js";

const MARKS = ["none", "out", "in"];

/**
 * @param {{symbols: string, style: import("./symbols.js").Style}} codes
 * @param {() => void} changed
 */
export function createNotepad({ symbols, style }, changed) {
  let page = "";

  const notes = [...symbols].map((symbol, index) => {
    const note = { type: "button", class: "note", onclick: () => advance(index) };
    return html("button", note, token(symbol, style));
  });
  const help = _("Press once to cross out, twice to circle.");
  const named = { role: "toolbar", "aria-label": _("Notepad"), "aria-description": help };
  const row = html("div", { class: "notes", "--columns": symbols.length, ...named }, ...notes);
  oneTabStop(row);
  const element = html(
    "section",
    { class: "notepad" },
    html("h2", {}, _("Notepad")),
    row,
    html("p", {}, help),
  );

  /** Notes are stored as one digit for each symbol: the index of its mark in `MARKS`. */
  function marks() {
    const stored = recall(page, "");
    return notes.map((_note, index) => Number(stored[index]) % MARKS.length || 0);
  }

  /** @param {number} index */
  function advance(index) {
    const now = marks();
    now[index] = (now[index] + 1) % MARKS.length;
    remember(page, now.join(""));
    open(page);
    changed();
  }

  /** @param {string} key Names the table and the seat, so that neither reads the other's notes. */
  function open(key) {
    page = key;
    marks().forEach((mark, index) => {
      const facts = { symbol: nameOf(symbols[index], style) };
      const labels = [
        _("{symbol}: unmarked", facts),
        _("{symbol}: crossed out", facts),
        _("{symbol}: circled", facts),
      ];
      notes[index].setAttribute("aria-label", labels[mark]);
    });
  }

  /**
   * Marks every token under an element as the notes say.
   * @param {Element} parent
   */
  function annotate(parent) {
    const now = marks();
    for (const found of parent.querySelectorAll("[data-symbol]")) {
      const index = symbols.indexOf(found.getAttribute("data-symbol") ?? "");
      found.setAttribute("data-mark", MARKS[now[index]]);
      const key = found.closest(".key");
      const description = now[index] ? notes[index].getAttribute("aria-label") : null;
      if (key) setAria(key, { description });
    }
  }

  return { element, open, annotate };
}
