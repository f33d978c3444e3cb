// The Pig's Tail board: two open hands, the deck and pile between them, and two buttons.

import { playerName } from "../../coach/levels.js";
import { html, setAria } from "../../dom.js";
import { _, ngettext, pgettext } from "../../language.js";
import { initialOf, keepingFocus, shortcuts, takeIdleFocus } from "../focus.js";
import { cardName, suitOf } from "../../cards/cards.js";
import { createCentre } from "./centre.js";
import { countSuits, createCounter } from "./counter.js";
import { createHand } from "./hand.js";
import { gather, lay, shudder, spotOf } from "./motion.js";

/** @typedef {{seat: number, card: string, drawn: boolean, taken: string[]}} LastCard */

/**
 * @typedef {object} View
 * @property {string[]} hand
 * @property {string[]} other
 * @property {string[]} pile
 * @property {number} deck
 * @property {Record<string, number>} deck_suits
 * @property {Record<string, number>} stood
 * @property {LastCard | null} last
 */

/** @typedef {import("../../types.js").Table<View>} Table */

/** @type {import("../../types.js").Mount} */
export function mount(root, send, signal) {
  /** @type {Table | undefined} */
  let shown;

  const near = createHand("near", drawControls);
  const far = createHand("far", drawControls);
  const centre = createCentre(() => move("draw"));
  const counter = createCounter();
  const actions = { D: () => move("draw"), P: () => move(`play ${near.raised()}`) };
  const drawButton = button(pgettext("a card", "Draw"), "D", actions.D);
  const playButton = button(pgettext("a card", "Play"), "P", actions.P);
  const advice = html("p", { class: "advice", "aria-live": "polite" });
  const controls = html("div", { class: "controls" }, drawButton, playButton, advice);
  const parts = [far.element, centre.element, near.element, controls, counter.element];
  const felt = html("div", { class: "felt" }, ...parts);
  root.append(felt);
  shortcuts(root, signal, (key) => {
    if (key === "D" || key === initialOf(pgettext("a card", "Draw"))) return actions.D;
    return (key === "P" || key === initialOf(pgettext("a card", "Play"))) && actions.P;
  });

  /** @param {string} text */
  function allows(text) {
    return shown?.legal?.includes(text) ?? false;
  }

  /** @param {string} text */
  function move(text) {
    if (allows(text)) send(text);
  }

  function drawControls() {
    if (!shown) return;
    const card = near.raised();
    controls.dataset.raised = card ?? "";
    controls.hidden = shown.seat === null || shown.result !== null || !!shown.replay;
    felt.classList.toggle("watching", !!controls.hidden);
    felt.classList.toggle("may-draw", allows("draw"));
    drawButton.setAttribute("aria-disabled", String(!allows("draw")));
    playButton.setAttribute("aria-disabled", String(!allows(`play ${card}`)));
    setAria(playButton, { description: card && cardName(card) });
    drawButton.classList.toggle("primary", card === null);
    playButton.classList.toggle("primary", card !== null);
    const words = allows("draw") ? advise(shown.view, card) : "";
    if (advice.textContent !== words) advice.textContent = words;
  }

  /**
   * @param {Table} table
   * @param {View} counted The counter's view. It lags while a card moves, so as not to spoil the
   *   flip.
   */
  function draw(table, counted = table.view) {
    keepingFocus(root, () => deal(table, counted), () => [near.stop(), drawButton]);
  }

  /**
   * @param {Table} table
   * @param {View} counted
   */
  function deal(table, counted) {
    shown = table;
    const { view, seat, to_move: toMove } = table;
    const side = seat ?? 0;
    const [nearName, farName] = [side, 1 - side].map(
      (index) => playerName(table.players[index]) ?? _("The other player"),
    );
    const own = seat !== null && table.result === null && !table.replay;
    near.draw({ name: nearName, cards: view.hand, own, toMove: toMove.includes(side) });
    far.draw({ name: farName, cards: view.other, own: false, toMove: toMove.includes(1 - side) });
    centre.draw({ pile: view.pile, deck: view.deck, pack: 4 * table.options.ranks });
    counter.draw(
      [
        [_("Deck"), counted.deck_suits],
        [_("Pile"), countSuits(counted.pile)],
        [farName, countSuits(counted.other)],
        [nearName, countSuits(counted.hand)],
      ],
      counted.pile.at(-1),
    );
    drawControls();
  }

  /**
   * @param {Table} before
   * @param {Table} after
   * @param {LastCard} last
   */
  async function act(before, after, { seat, card, drawn, taken }) {
    const hand = seat === (after.seat ?? 0) ? near : far;
    const source = drawn ? centre.nextInDeck() : hand.faceOf(card);
    const from = spotOf(source ?? centre.pile);
    draw(withCardLaid(before, after, card), before.view);
    await lay(centre.pile.lastElementChild ?? centre.pile, from, drawn);
    if (taken.length > 0) await shudder(centre.pile);
    draw(after);
    const faces = taken.flatMap((each) => hand.faceOf(each) ?? []);
    await gather(faces, spotOf(centre.pile));
  }

  return (/** @type {Table} */ table) => {
    const { last } = table.view;
    root.dataset.cue = last?.taken.length ? "strike" : "move";
    if (!shown) takeIdleFocus(root, table);
    // A resignation is a step too, but lays no card.
    const follows = shown?.step === table.step - 1 && shown.seat === table.seat && !table.ending;
    return shown && follows && last ? act(shown, table, last) : draw(table);
  };
}

/**
 * @param {string} label
 * @param {string} key
 * @param {() => void} onclick
 */
function button(label, key, onclick) {
  const attributes = { type: "button", class: "button", "aria-keyshortcuts": key, onclick };
  return html("button", attributes, label);
}

/**
 * An intermediate table for the animation: the card is on the pile and not yet taken.
 * @param {Table} before
 * @param {Table} after
 * @param {string} card
 * @returns {Table}
 */
function withCardLaid(before, after, card) {
  const without = (/** @type {string[]} */ cards) => cards.filter((each) => each !== card);
  const { hand, other, pile } = before.view;
  const view = { ...after.view, hand: without(hand), other: without(other), pile: [...pile, card] };
  return { ...before, view, legal: [] };
}

/**
 * What the selected move would do, in one sentence.
 * @param {View} view
 * @param {string | null} raised
 */
function advise(view, raised) {
  const top = view.pile.at(-1);
  if (raised) {
    if (view.stood[suitOf(raised)] >= 2) {
      return _("This would bring the same position a third time, and tie the game.");
    }
    if (!top || suitOf(top) !== suitOf(raised)) return _("No match: you would take nothing.");
    return ngettext(
      "Same suit: you would take {count} card.",
      "Same suit: you would take {count} cards.",
      view.pile.length + 1,
    );
  }
  const matching = top ? view.deck_suits[suitOf(top)] : 0;
  if (matching === 0) return _("A draw cannot match.");
  return _("Chance that a draw matches: {matching} in {deck}.", { matching, deck: view.deck });
}
