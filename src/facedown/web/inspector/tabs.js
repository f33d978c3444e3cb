// A tab for each automaton, which also tells its current state.

import { html, setAria } from "../dom.js";
import { _ } from "../language.js";
import { stateLabel } from "./rows.js";

/** @import {Activity} from "./activity.js" */
/** @import {Automaton} from "./types.js" */

/**
 * @param {Automaton[]} automata
 * @param {(automaton: Automaton) => void} onChoose
 */
export function automatonTabs(automata, onChoose) {
  const tabs = automata.map((automaton, index) => {
    const state = html("span", { class: "now" });
    const tab = html(
      "button",
      {
        type: "button",
        role: "tab",
        "data-automaton": automaton.id,
        onclick: () => onChoose(automaton),
        onkeydown: (event) => walk(event, index),
      },
      html(
        "span",
        { class: "name" },
        html("b", {}, automaton.id),
        " ",
        html("span", { class: "title" }, automaton.title),
      ),
      " ",
      state,
    );
    return { automaton, tab, state };
  });

  /**
   * @param {KeyboardEvent} event
   * @param {number} from
   */
  function walk(event, from) {
    const to = { ArrowLeft: from - 1, ArrowRight: from + 1, Home: 0, End: -1 }[event.key];
    const next = to !== undefined && tabs.at(to % tabs.length);
    if (!next) return;
    event.preventDefault();
    event.stopPropagation();
    next.tab.focus();
    onChoose(next.automaton);
  }

  const attributes = { class: "automaton-tabs", role: "tablist", "aria-label": _("Automata") };
  return {
    element: html("div", attributes, ...tabs.map(({ tab }) => tab)),

    /**
     * @param {Automaton} chosen
     * @param {Activity} activity
     */
    draw(chosen, { states, taken }) {
      for (const { automaton, tab, state } of tabs) {
        const now = states[automaton.id];
        const mayRun = automaton.runs_in.includes(states[automaton.parent ?? ""]);
        const unseen = automaton.private && mayRun ? _("not in sight") : _("not in use");
        state.textContent = now ? stateLabel(automaton, now) : unseen;
        tab.title = `${automaton.title}: ${state.textContent}`;
        setAria(tab, { selected: automaton === chosen });
        tab.tabIndex = automaton === chosen ? 0 : -1;
        tab.classList.toggle("idle", !now);
        tab.classList.toggle(
          "acted",
          taken.some((one) => one.automaton === automaton.id),
        );
      }
    },
  };
}
