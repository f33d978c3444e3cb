// The four strategy buttons, and their keys.

import { html } from "../../dom.js";
import { _, ngettext } from "../../language.js";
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

/**
 * @param {(move: string) => unknown} play
 * @param {AbortSignal} signal
 */
export function strategies(play, signal) {
  const element = html("div", { class: "arena-strategies", role: "group", tabindex: -1 });
  const controls = STRATEGIES.map((strategy) => {
    const key = strategy[0].toUpperCase();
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
    button.addEventListener("click", () => button.ariaDisabled === "true" || play(strategy));
    element.append(button);
    return { strategy, key, button, label, hint, coins };
  });

  /** @param {KeyboardEvent} event */
  function press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    if (event.target instanceof Element && event.target.closest("input, select, textarea")) return;
    const covered = element.closest("[inert]") || document.querySelector("dialog[open]");
    if (covered || !element.offsetParent) return;
    // On a keyboard with no Latin letters, the keys in the same places do.
    const typed = /^[ -~]$/.test(event.key) ? event.key.toUpperCase() : event.code.slice(3);
    const control = controls.find(({ key }) => key === typed);
    if (!control) return;
    event.preventDefault();
    control.button.click();
  }
  document.addEventListener("keydown", press, { signal });

  /** @param {import("./view.js").Table} table */
  function draw({ view, legal }) {
    element.ariaLabel = _("Your strategy");
    for (const { strategy, button, label, hint, coins } of controls) {
      const words = wordsFor(strategy);
      label.textContent = words.label;
      hint.textContent = words.hint;
      coins.textContent = ngettext("{count} coin", "{count} coins", view.coins[strategy] ?? 0);
      button.ariaDisabled = String(!legal?.includes(strategy));
      button.toggleAttribute("data-chosen", view.chosen === strategy);
    }
  }

  return { element, draw };
}
