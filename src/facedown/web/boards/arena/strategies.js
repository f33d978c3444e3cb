// The four strategy buttons, and their keys.

import { html, isDisabled, setAria } from "../../dom.js";
import { _, ngettext } from "../../language.js";
import { initialOf } from "../focus.js";
import { icon } from "./icons.js";

/** @typedef {import("./view.js").Strategy} Strategy */

/** @type {Strategy[]} */
const STRATEGIES = ["attack", "defend", "feint", "maneuver"];

/** @param {Strategy} strategy */
export function wordsFor(strategy) {
  return {
    attack: { label: _("Attack"), hint: _("Hurts all but Defend") },
    defend: { label: _("Defend"), hint: _("Blocks Attack, heals") },
    feint: { label: _("Feint"), hint: _("Hurts Defend ×2, Feint") },
    maneuver: { label: _("Maneuver"), hint: _("Weakens all but Attack") },
  }[strategy];
}

/** @param {(move: string) => unknown} play */
export function strategies(play) {
  const element = html("div", { class: "arena-strategies", role: "group", tabindex: -1 });
  const controls = STRATEGIES.map((strategy) => {
    const english = strategy[0].toUpperCase();
    const key = initialOf(wordsFor(strategy).label) ?? english;
    const label = html("b");
    const hint = html("span", { class: "arena-hint" });
    const coins = html("span", { class: "arena-stake" });
    const button = html(
      "button",
      {
        type: "button",
        class: "arena-strategy",
        "data-strategy": strategy,
        "aria-keyshortcuts": key,
      },
      icon(strategy),
      label,
      hint,
      coins,
      html("kbd", { "aria-hidden": true }, key),
    );
    button.addEventListener("click", () => isDisabled(button) || play(strategy));
    element.append(button);
    return { strategy, keys: [key, english], button, label, hint, coins };
  });

  /** @param {string} typed */
  function actionFor(typed) {
    const control = !element.hidden && controls.find(({ keys }) => keys.includes(typed));
    return control && (() => control.button.click());
  }

  /** @param {import("./view.js").Table} table */
  function draw({ view, legal }) {
    setAria(element, { label: _("Your strategy") });
    for (const { strategy, button, label, hint, coins } of controls) {
      const words = wordsFor(strategy);
      label.textContent = words.label;
      hint.textContent = words.hint;
      coins.textContent = ngettext("{count} coin", "{count} coins", view.coins[strategy] ?? 0);
      setAria(button, { disabled: !legal?.includes(strategy) });
      const chosen = view.chosen === strategy;
      button.toggleAttribute("data-chosen", chosen);
      setAria(button, { current: chosen ? "true" : null });
    }
  }

  return { element, draw, actionFor };
}
