// Form controls for a game's options. The server describes the options and validates the values.

import { html } from "../../dom.js";
import { _ } from "../../language.js";
import { sheetField } from "./sheet-field.js";

/** @import {Game, Labelled, Option} from "../../lib/games.js" */

/** @typedef {{element: HTMLElement, read: () => unknown, write: (value: unknown) => void}} Field */

/**
 * @param {string} name
 * @param {string} legend
 * @param {(Labelled & {mark?: Node})[]} choices
 */
export function radioField(name, legend, choices) {
  const radios = choices.map(({ name: value }) => html("input", { type: "radio", name, value }));
  const words = choices.map(({ label }) => html("span", {}, label));
  const picks = choices.map(({ mark }, at) =>
    html("label", { class: "pick" }, radios[at], words[at], mark),
  );
  return {
    element: html("fieldset", { class: `picks ${name}` }, html("legend", {}, legend), ...picks),
    read: () => radios.find((radio) => radio.checked)?.value,
    /** @param {unknown} value */
    write(value) {
      for (const radio of radios) radio.checked = radio.value === String(value);
    },
    /** @param {string[]} labels */
    relabel: (labels) => words.forEach((text, at) => (text.textContent = labels[at])),
  };
}

/**
 * @param {string} label
 * @param {import("../../dom.js").Attributes} attributes
 * @param {string} [hint]
 */
export function textField(label, attributes, hint) {
  const input = html("input", { type: "text", autocomplete: "off", ...attributes });
  const words = html("span", {}, label, " ", hint && html("small", {}, hint));
  return {
    element: html("label", { class: "field" }, words, input),
    read: () => input.value.trim(),
    /** @param {unknown} value */
    write(value) {
      input.value = Array.isArray(value) ? value.join(", ") : String(value);
    },
  };
}

/**
 * @param {string} name
 * @param {string} label
 */
export function switchField(name, label) {
  const box = html("input", { type: "checkbox", name });
  return {
    element: html("label", { class: "field" }, html("span", {}, label), box),
    read: () => box.checked,
    /** @param {unknown} value */
    write: (value) => void (box.checked = value === true),
  };
}

/**
 * @param {Game} game
 * @param {Option} option
 * @returns {Field}
 */
export function optionField(game, option) {
  const { name, label, kind, low = 0, high = 0, choices = [] } = option;
  switch (kind) {
    case "number": {
      const attributes = { name, type: "number", min: low, max: high };
      return textField(label, attributes, _("{low} to {high}", { low, high }));
    }
    case "numbers": {
      const field = textField(label, { name, class: "list" }, _("with commas between"));
      field.element.classList.add("list-field");
      return field;
    }
    case "sheet":
      return sheetField(game, option);
    case "choice":
      return radioField(`option-${name}`, label, choices);
    case "switch":
      return switchField(name, label);
  }
}
