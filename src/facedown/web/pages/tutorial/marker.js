// Marks the place to tap on a board. The mark moves on as a move of several taps is made.

import { prefersReducedMotion } from "../../dom.js";

/**
 * @param {HTMLElement} host
 * @param {AbortSignal} signal
 * @returns {(selectors: string[]) => void} Marks all that the first selector with a match finds.
 */
export function marker(host, signal) {
  /** @type {string[]} */
  let wanted = [];
  /** @type {Element[]} */
  let marked = [];

  function update() {
    const found = wanted.map((one) => [...host.querySelectorAll(one)]).find((all) => all.length);
    const before = marked;
    marked = found ?? [];
    for (const one of [...before, ...marked]) one.toggleAttribute("data-marked", marked.includes(one));
    const behavior = prefersReducedMotion() ? "auto" : "smooth";
    // Within a step the page keeps still, as a finger may be on its way.
    if (!before.length) marked[0]?.scrollIntoView({ block: "nearest", behavior });
  }

  const changes = new MutationObserver(update);
  changes.observe(host, { subtree: true, childList: true, attributes: true });
  signal.addEventListener("abort", () => changes.disconnect());
  return (selectors) => {
    wanted = selectors;
    update();
  };
}
