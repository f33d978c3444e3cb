// A link that the user passes on: a field with a button that copies it.

import { html } from "../dom.js";
import { _ } from "../language.js";
import { button } from "../shell/controls.js";

/**
 * @param {string} url Or a line that ends with one.
 * @param {string} label
 * @param {string} action The button's label.
 */
export function linkField(url, label, action = _("Copy link")) {
  const field = html("input", { readonly: true, value: url, "aria-label": label });
  const outcome = html("p", { role: "status" });
  field.addEventListener("focus", () => field.select());

  function copy() {
    field.select();
    // The newer `navigator.clipboard` does not exist on plain http.
    const copied = document.execCommand("copy");
    outcome.textContent = copied ? _("Copied.") : _("The link is selected. Copy it from there.");
  }

  return [field, button("link", action, { class: "primary", onclick: copy }), outcome];
}

/** For a link that the server says is `local_only`. */
export function localNote() {
  const note = _("Only this computer can open the link. To let others in, start the server with:");
  const command = html("code", {}, "facedown serve --host 0.0.0.0");
  return html("p", { class: "caution" }, note, " ", command);
}
