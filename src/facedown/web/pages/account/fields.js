// What the account's forms share with the form that makes a teacher.

import { html } from "../../dom.js";
import { _ } from "../../language.js";
import { Refusal } from "../../lib/api.js";

/**
 * @param {string} heading
 * @param {...import("../../dom.js").Child} content
 */
export function panel(heading, ...content) {
  return html("section", { class: "panel" }, html("h2", {}, html("bdi", {}, heading)), ...content);
}

/**
 * Unlike other text, a password keeps its spaces.
 * @param {string} label
 * @param {"current-password" | "new-password"} autocomplete
 */
export function passwordField(label, autocomplete) {
  const input = html("input", { type: "password", autocomplete, required: true });
  return { input, element: html("label", { class: "field" }, html("span", {}, label), input) };
}

/** A new password, typed twice. */
export function newPasswordFields() {
  const labels = [_("New password"), _("Repeat the new one")];
  const fields = labels.map((label) => passwordField(label, "new-password"));
  return {
    elements: fields.map(({ element }) => element),
    read() {
      const [fresh, repeated] = fields.map(({ input }) => input.value);
      if (fresh !== repeated) throw new Refusal(0, _("The two new passwords differ."));
      return fresh;
    },
  };
}

/**
 * Tells a password manager whose password a form sets.
 * @param {string} value
 */
export function hiddenId(value) {
  return html("input", { hidden: true, autocomplete: "username", value });
}
