// The small parts that the screens of classes share: fields, a dialog, and requests for many.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { openDialog } from "../../../shell/dialogs.js";
import { textField } from "../../home/fields.js";

/** @import {Attributes, Child} from "../../../dom.js" */

export const STYLES = "classes/classes.css";
export const SUBMIT = { type: "submit", class: "primary" };
/** For a code or an id, which a phone must not correct. */
export const VERBATIM = { autocapitalize: "none", autocorrect: "off", spellcheck: "false" };
// A request's body has a limit, which this many ids stay under.
const IDS_A_REQUEST = 200;

/**
 * @param {string} label
 * @param {[value: string, label: string][]} options
 * @param {string} chosen
 * @param {Attributes} [attributes]
 */
export function selectField(label, options, chosen, attributes = {}) {
  const items = options.map(([value, text]) =>
    html("option", { value, selected: value === chosen }, text),
  );
  const select = html("select", attributes, ...items);
  const element = html("label", { class: "field" }, html("span", {}, label), select);
  return { element, read: () => select.value };
}

/**
 * @param {Child} label
 * @param {Attributes} attributes
 */
export function checkbox(label, attributes) {
  const box = html("input", { type: "checkbox", ...attributes });
  return html("label", { class: "check" }, box, label);
}

/** @param {{name: string, time_zone: string}} [now] By default, the browser's time zone. */
export function classFields(now) {
  const zone = now?.time_zone ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
  const zones = [...new Set([zone, "UTC", ...Intl.supportedValuesOf("timeZone")])].sort();
  const name = textField(_("Name of the class"), { required: true, value: now?.name });
  const timeZone = selectField(
    _("Time zone for deadlines"),
    zones.map((each) => [each, each.replaceAll("_", " ")]),
    zone,
  );
  return {
    elements: [name.element, timeZone.element],
    read: () => ({ name: name.read(), time_zone: timeZone.read() }),
  };
}

/**
 * @param {string} title
 * @param {...Node} content
 */
export function classDialog(title, ...content) {
  const dialog = openDialog(title, ...content);
  dialog.classList.add("classroom-dialog");
  return dialog;
}

/** @param {string[]} ids */
export function* inBatches(ids) {
  for (let at = 0; at < ids.length; at += IDS_A_REQUEST) yield ids.slice(at, at + IDS_A_REQUEST);
}
