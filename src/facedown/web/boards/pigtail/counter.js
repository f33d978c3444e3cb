// The card counter: where the cards of each suit are.

import { html } from "../../dom.js";
import { _ } from "../../language.js";
import { suitOf, SUITS, suitSign } from "../../cards/cards.js";

/** @param {string[]} cards */
export function countSuits(cards) {
  const count = (/** @type {string} */ suit) => cards.filter((c) => suitOf(c) === suit).length;
  return Object.fromEntries(SUITS.map((suit) => [suit, count(suit)]));
}

export function createCounter() {
  const columns = SUITS.map(() => html("col"));
  const signs = SUITS.map((suit) => html("th", { scope: "col" }, suitSign(suit)));
  const body = html("tbody");
  const table = html(
    "table",
    {},
    html("caption", {}, _("Card counter")),
    html("colgroup", {}, html("col"), ...columns, html("col")),
    html("thead", {}, html("tr", {}, html("td"), ...signs, html("th", { scope: "col" }, _("All")))),
    body,
  );

  /**
   * @param {[place: string, counts: Record<string, number>][]} places
   * @param {string | undefined} top The pile's top card, whose suit is the one to watch.
   */
  function draw(places, top) {
    SUITS.forEach((suit, index) => columns[index].classList.toggle("top", suit === top?.[0]));
    const rows = places.map(([place, counts]) => {
      const numbers = SUITS.map((suit) => counts[suit]);
      const all = numbers.reduce((sum, number) => sum + number);
      const cells = [...numbers, all].map((number) => html("td", {}, number));
      return html("tr", {}, html("th", { scope: "row" }, place), ...cells);
    });
    body.replaceChildren(...rows);
  }

  return { element: html("div", { class: "counter" }, table), draw };
}
