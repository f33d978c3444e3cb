// A hand of cards, fanned out. Its owner can raise one card at a time.

import { html, setAria } from "../../dom.js";
import { _, ngettext } from "../../language.js";
import { oneTabStop } from "../focus.js";
import { cardName, face } from "../../cards/cards.js";

/**
 * @param {"near" | "far"} side
 * @param {() => void} changed Called when a card is raised or lowered.
 */
export function createHand(side, changed) {
  /** @type {Map<string, HTMLElement>} In the order of the hand. */
  let held = new Map();
  /** @type {string | null} */
  let raised = null;
  let own = false;

  const name = html("h2");
  const count = html("span", { class: "tally" });
  const fan = html("div", { class: "fan", onkeydown: (e) => e.key === "Escape" && raise(null) });
  const markStop = oneTabStop(fan);
  const element = html("section", { class: `hand ${side}` }, html("header", {}, name, count), fan);

  /** @param {string} card */
  function createCard(card) {
    const common = { class: "card", "data-card": card };
    const parts = [face(card), html("span", { class: "visually-hidden" }, cardName(card))];
    if (!own) return html("span", { ...common, role: "listitem" }, ...parts);
    const onclick = () => raise(raised === card ? null : card);
    return html("button", { ...common, type: "button", onclick }, ...parts);
  }

  /** @param {string | null} card */
  function raise(card) {
    raised = card;
    mark();
    changed();
  }

  function mark() {
    if (own) for (const [card, button] of held) setAria(button, { pressed: card === raised });
  }

  /** @param {{name: string, cards: string[], own: boolean, toMove: boolean}} hand */
  function draw(hand) {
    const kept = own === hand.own ? held : new Map();
    const previous = held;
    own = hand.own;
    held = new Map(hand.cards.map((card) => [card, kept.get(card) ?? createCard(card)]));
    // Cards that stay are never moved in the document, as that would take the focus from them.
    for (const [card, old] of previous) if (held.get(card) !== old) old.remove();
    [...held.values()].forEach((card, index) => {
      if (fan.children[index] !== card) fan.insertBefore(card, fan.children[index] ?? null);
    });
    if (!own || !held.has(raised ?? "")) raised = null;
    mark();
    markStop();

    name.textContent = hand.name;
    count.textContent = ngettext("{count} card", "{count} cards", held.size);
    fan.setAttribute("role", own ? "toolbar" : "list");
    setAria(fan, { label: _("Cards held by {name}", { name: hand.name }), hidden: !held.size });
    fan.style.setProperty("--count", String(Math.max(held.size, 1)));
    element.classList.toggle("to-move", hand.toMove);
  }

  return {
    element,
    draw,
    stop: markStop,
    raised: () => raised,
    /** @param {string} card */
    faceOf: (card) => held.get(card)?.firstElementChild,
  };
}
