// What an answer means, and for Hit & Blow the choice of which Blow is counted.

import { html } from "../../dom.js";
import { _ } from "../../language.js";
import { recall, remember } from "../../lib/storage.js";

/** Whether Blow leaves the Hits out. The choice holds for every game in this browser. */
export function blowApart() {
  return Boolean(recall("hitblow.blowApart", false));
}

/**
 * @param {import("./symbols.js").Style} style
 * @param {() => void} changed
 */
export function createLegend(style, changed) {
  const element = html("section", { class: "legend" });
  if (style === "mastermind") {
    element.append(
      html("p", {}, html("span", { class: "pin black" }), _("Black: right colour, right place.")),
      html("p", {}, html("span", { class: "pin white" }), _("White: right colour, wrong place.")),
    );
  } else if (style === "bulls") {
    element.append(
      html("p", {}, _("Bulls: right digit, right place.")),
      html("p", {}, _("Cows: right digit, wrong place.")),
    );
  } else {
    const blow = html("p");
    const explain = () => {
      blow.textContent = blowApart()
        ? _("Blow: right digit, wrong place.")
        : _("Blow: right digit, in any place.");
    };
    const onchange = () => {
      remember("hitblow.blowApart", !box.checked);
      explain();
      changed();
    };
    const box = html("input", { type: "checkbox", checked: !blowApart(), onchange });
    explain();
    element.append(
      html("p", {}, _("Hit: right digit, right place.")),
      blow,
      html("label", {}, box, _("Blow includes the Hits")),
    );
  }
  return element;
}
