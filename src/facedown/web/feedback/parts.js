// What the costly moves and the lost games share: a row of choices, and a bot's log.

import { html, setAria } from "../dom.js";
import { pgettext } from "../language.js";

/** @import {Child} from "../dom.js" */

/**
 * A button for each item, and below them the chosen one. Only that one has a board mounted.
 * @template Item
 * @param {Item[]} items At least one.
 * @param {(item: Item) => Child[]} label
 * @param {(item: Item, stage: HTMLElement, signal: AbortSignal) => void} show Fills the stage.
 */
export function chooser(items, label, show) {
  const stage = html("div");
  const buttons = items.map((item, at) =>
    html("button", { type: "button", onclick: () => choose(at) }, ...label(item)),
  );
  let showing = new AbortController();

  /** @param {number} chosen */
  function choose(chosen) {
    showing.abort();
    showing = new AbortController();
    buttons.forEach((one, at) => setAria(one, { pressed: at === chosen }));
    show(items[chosen], stage, showing.signal);
  }

  // A board may measure itself, so the first is drawn once the caller has put it on the page.
  queueMicrotask(() => choose(0));
  return [html("div", { class: "chooser" }, ...buttons), stage];
}

/** @param {string | undefined} text */
export function logOf(text) {
  const title = html("span", {}, pgettext("a bot's", "Log"));
  return text ? html("div", { class: "written" }, title, html("pre", { tabindex: 0 }, text)) : "";
}
