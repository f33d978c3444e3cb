// The middle of the table: the deck, curled around the pile like the tail that names the game.

import { html } from "../../dom.js";
import { _, ngettext } from "../../language.js";
import { back, cardName, face } from "../../cards/cards.js";

const PILE_CARDS_SHOWN = 5;
const TILTS = [-4, 7, -9, 3, 10, -6]; // Degrees. Each card keeps its own as the pile grows.

/** @param {() => void} drawCard */
export function createCentre(drawCard) {
  // A short cut for a pointer. Keyboards and screen readers have the Draw button.
  const tail = html("div", { class: "tail", "aria-hidden": true, onclick: drawCard });
  const pile = html("div", { class: "pile", role: "img" });
  const height = html("span", { class: "height", "aria-hidden": true });
  const element = html("div", { class: "centre" }, tail, pile, height);

  /** @param {{pile: string[], deck: number, pack: number}} cards */
  function draw(cards) {
    while (tail.children.length > cards.deck) tail.lastElementChild?.remove();
    while (tail.children.length < cards.deck) {
      tail.append(html("span", { "--along": tail.children.length / cards.pack }, back()));
    }
    const laid = cards.pile.map((card, index) => ({ card, tilt: TILTS[index % TILTS.length] }));
    pile.replaceChildren(
      ...laid.slice(-PILE_CARDS_SHOWN).map(({ card, tilt }) => {
        const attributes = { class: "laid", "data-card": card, "--tilt": `${tilt}deg` };
        return html("span", attributes, face(card), back());
      }),
    );
    pile.setAttribute("aria-label", describe(cards.pile));
    height.textContent = String(cards.pile.length);
    height.hidden = cards.pile.length === 0;
  }

  return {
    element,
    pile,
    draw,
    nextInDeck: () => tail.lastElementChild?.firstElementChild,
  };
}

/** @param {string[]} pile */
function describe(pile) {
  const top = pile.at(-1);
  if (!top) return _("The pile is empty.");
  return ngettext(
    "The pile has {count} card: {card}.",
    "The pile has {count} cards. On top: {card}.",
    pile.length,
    { card: cardName(top) },
  );
}
