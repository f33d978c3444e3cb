// Marks the place to tap on a board. The mark moves on as a move of several taps is made.

import { prefersReducedMotion } from "../../dom.js";

/**
 * @param {HTMLElement} host
 * @param {AbortSignal} signal
 */
export function marker(host, signal) {
  /** @type {string[]} */
  let wanted = [];
  /** @type {Element[]} */
  let marked = [];

  function update() {
    const before = marked;
    const found = wanted.map((selector) => [...host.querySelectorAll(selector)]);
    marked = found.find((all) => all.length) ?? [];
    for (const one of [...before, ...marked]) {
      one.toggleAttribute("data-marked", marked.includes(one));
    }
    if (marked[0] !== before[0]) reveal();
  }

  function reveal() {
    const behavior = prefersReducedMotion() ? "auto" : "smooth";
    marked[0]?.scrollIntoView({ block: "nearest", behavior });
  }

  const changes = new MutationObserver(update);
  changes.observe(host, { subtree: true, childList: true, attributes: true });
  signal.addEventListener("abort", () => changes.disconnect());

  return {
    reveal,

    /** @param {string[]} selectors The first one that matches anything is used. */
    set(selectors) {
      wanted = selectors;
      update();
    },
  };
}
