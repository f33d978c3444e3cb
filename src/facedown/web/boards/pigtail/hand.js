// A hand of cards, fanned out. Its owner can raise one card at a time.

import { html } from "../../dom.js";
import { ngettext } from "../../language.js";
import { cardName, face } from "./cards.js";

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
  const fan = html("div", { class: "fan", onkeydown: steer });
  const element = html("section", { class: `hand ${side}` }, html("header", {}, name, count), fan);

  /** @param {string} card */
  function createCard(card) {
    const common = { class: "card", "data-card": card, "aria-label": cardName(card) };
    if (!own) return html("span", { ...common, role: "img" }, face(card));
    const onclick = () => raise(raised === card ? null : card);
    return html("button", { ...common, type: "button", onclick, onfocus: mark }, face(card));
  }

  /** @param {string | null} card */
  function raise(card) {
    raised = card;
    mark();
    changed();
  }

  /** The whole hand is one stop for Tab, however many cards it has. */
  function mark() {
    if (!own) return;
    const buttons = [...held.values()];
    const focused = buttons.find((button) => button === document.activeElement);
    const stop = focused ?? held.get(raised ?? "") ?? buttons[0];
    for (const [card, button] of held) {
      button.tabIndex = button === stop ? 0 : -1;
      button.setAttribute("aria-pressed", String(card === raised));
    }
  }

  /** @param {KeyboardEvent} event */
  function steer(event) {
    if (event.key === "Escape") return raise(null);
    const buttons = [...held.values()];
    const at = buttons.findIndex((button) => button === event.target);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined || event.altKey) return;
    event.preventDefault();
    buttons.at(to % buttons.length)?.focus();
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

    name.textContent = hand.name;
    count.textContent = ngettext("{count} card", "{count} cards", held.size);
    fan.setAttribute("role", own ? "toolbar" : "group");
    fan.setAttribute("aria-label", hand.name);
    fan.style.setProperty("--count", String(Math.max(held.size, 1)));
    element.classList.toggle("to-move", hand.toMove);
  }

  return {
    element,
    draw,
    raised: () => raised,
    /** @param {string} card */
    faceOf: (card) => held.get(card)?.firstElementChild,
  };
}
