// A paper game's entries: those that have been made, and the form for the next.

import { html } from "../../dom.js";
import { _ } from "../../language.js";
import { button, icon, oneAtATime } from "../../shell/controls.js";
import { radioField, textField } from "../home/fields.js";

/** @import {Blank, Page} from "../../coach/types.js" */

const MOST_RADIOS = 14;
const VERBATIM = { autocapitalize: "none", spellcheck: "false", autocomplete: "off" };

/** @param {(at: number, text: string) => Promise<boolean>} amend An empty text removes it. */
export function entryList(amend) {
  const element = html("ol", { class: "entries", tabindex: -1, "aria-label": _("Entries") });
  // A second press before the reply would remove the next entry.
  const send = oneAtATime(amend);

  /**
   * @param {string} entry
   * @param {string} line
   * @param {number} at
   * @param {boolean} conflicts
   */
  function row(entry, line, at, conflicts) {
    const facts = { number: at + 1 };
    const name = _("Entry {number}", facts);
    const input = html("input", { type: "text", ...VERBATIM, "aria-label": name });
    const save = button(null, _("Save"), { type: "submit" });
    const editor = html("form", { hidden: true }, input, save);
    const flag = conflicts && html("b", {}, icon("warning"), _("In conflict"));
    const words = html("p", {}, html("span", {}, line), " ", flag);
    const change = tool("pencil", _("Change entry {number}", facts), edit);
    const remove = tool("close", _("Remove entry {number}", facts), () => send(at, ""));

    function edit() {
      [editor.hidden, words.hidden] = [words.hidden, editor.hidden];
      input.value = entry;
      (editor.hidden ? change : input).focus();
    }

    input.addEventListener("keydown", ({ key }) => key === "Escape" && edit());
    editor.addEventListener("submit", (event) => {
      event.preventDefault();
      send(at, input.value.trim());
    });
    return html("li", { class: conflicts ? "conflict" : null }, words, editor, change, remove);
  }

  return {
    element,

    /**
     * @param {string[]} entries
     * @param {Pick<Page, "lines" | "conflict">} page
     */
    draw(entries, { lines, conflict }) {
      const hadFocus = element.contains(document.activeElement);
      const rows = entries.map((entry, at) => row(entry, lines[at], at, conflict.includes(at)));
      element.replaceChildren(...rows);
      element.scrollTop = rows[conflict[0]]?.offsetTop ?? element.scrollHeight;
      if (hadFocus) element.focus({ preventScroll: true });
    },
  };
}

/**
 * @param {import("../../shell/controls.js").Icon} picture
 * @param {string} label
 * @param {() => void} onclick
 */
function tool(picture, label, onclick) {
  return button(picture, "", { class: "quiet", "aria-label": label, title: label, onclick });
}

/** @param {(text: string) => Promise<boolean>} add */
export function entryForm(add) {
  /** @type {Blank[]} */
  let blanks = [];
  /** @type {ReturnType<typeof fieldFor>[]} */
  let fields = [];
  let isBegun = false;
  const holder = html("div", { class: "blanks" });
  const submit = button("plus", _("Add"), { type: "submit", class: "primary" });
  const element = html("form", { class: "next-entry", hidden: true }, holder, submit);
  const send = oneAtATime(() => add(fields.flatMap(({ read }) => read() || []).join(" ")));
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    send();
  });
  element.addEventListener("input", () => (isBegun = true));

  /** @param {number} at */
  function focusOn(at) {
    const within = fields[at]?.element ?? element;
    const input = within.querySelector("input:checked") ?? within.querySelector("input, select");
    if (input instanceof HTMLElement) input.focus();
    if (input instanceof HTMLInputElement) input.select();
  }

  return {
    element,

    /**
     * @param {Blank[]} wanted
     * @param {boolean} [keepsTyping] Whether what the reader has begun to enter stays.
     */
    draw(wanted, keepsTyping) {
      if (keepsTyping && isBegun && labelsOf(wanted) === labelsOf(blanks)) return;
      isBegun = false;
      const hadFocus = element.contains(document.activeElement);
      fields = (blanks = wanted).map(fieldFor);
      fields.forEach((field, at) => field.write(blanks[at].value));
      holder.replaceChildren(...fields.map((field) => field.element));
      element.hidden = !fields.length;
      if (hadFocus) focusOn(0);
    },

    /** @param {string} move It goes in the first blank that is typed. */
    fill(move) {
      const at = blanks.findIndex(({ choices }) => !choices);
      fields[at]?.write(move);
      focusOn(Math.min(at + 1, fields.length - 1));
    },
  };
}

/** @param {Blank[]} blanks */
function labelsOf(blanks) {
  return JSON.stringify(blanks.map(({ label, choices }) => [label, choices]));
}

/**
 * @param {Blank} blank
 * @param {number} at
 * @returns {{element: HTMLElement, read: () => string | undefined, write: (value: string) => void}}
 */
function fieldFor({ label, choices }, at) {
  if (!choices) return textField(label, VERBATIM);
  if (choices.length <= MOST_RADIOS) {
    const named = choices.map(({ value, label }) => ({ name: value, label }));
    return radioField(`blank-${at}`, label, named);
  }
  const options = choices.map(({ value, label }) => html("option", { value }, label));
  const select = html("select", {}, ...options);
  return {
    element: html("label", { class: "field" }, html("span", {}, label), select),
    read: () => select.value,
    write: (value) => (select.value = value),
  };
}
