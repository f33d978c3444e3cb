// The settings of an online table: who may join, and how long a move may take.

import { html } from "../../dom.js";
import { _, ngettext } from "../../language.js";
import { radioField } from "../home/fields.js";
import { nameOnce } from "./name.js";

/** @typedef {{private: boolean, clock: number | null}} Terms */

/** @type {Terms} */
export const USUAL_TERMS = { private: false, clock: null };
const CLOCKS = [null, 15, 30, 60, 120, 300];

/** @param {number | {seconds: number} | null | undefined} clock */
export function clockLabel(clock) {
  if (!clock) return _("No clock");
  const seconds = typeof clock === "number" ? clock : clock.seconds;
  return seconds % 60
    ? ngettext("{count} second a move", "{count} seconds a move", seconds)
    : ngettext("{count} minute a move", "{count} minutes a move", seconds / 60);
}

/** @param {boolean | undefined} allowed */
export function hintsLabel(allowed) {
  return allowed ? _("Hints allowed") : _("No hints");
}

export function termsFields() {
  const name = nameOnce();
  const access = radioField("access", _("Who may join"), [
    { name: "public", label: _("Public: anyone in the lobby") },
    { name: "private", label: _("Private: only with the link") },
  ]);
  const clocks = CLOCKS.map((clock) => html("option", { value: clock ?? "" }, clockLabel(clock)));
  const clock = html("select", { name: "clock" }, ...clocks);
  const timing = html("label", { class: "field" }, html("span", {}, _("Clock")), clock);

  return {
    element: html("div", { class: "terms" }, name.element, access.element, timing),
    name,

    /** @returns {Terms} */
    read: () => ({ private: access.read() === "private", clock: Number(clock.value) || null }),

    /** @param {Terms} terms */
    write(terms) {
      access.write(terms.private ? "private" : "public");
      clock.value = String(terms.clock ?? "");
    },
  };
}
