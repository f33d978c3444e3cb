// The Hit & Blow board. It chooses which histories to show, and when to show the keypad.

import { playerName } from "../../coach/levels.js";
import { html } from "../../dom.js";
import { _ } from "../../language.js";
import { keepingFocus, shortcuts, takeIdleFocus } from "../focus.js";
import { createHistory } from "./history.js";
import { createKeypad } from "./keypad.js";
import { blowApart, createLegend } from "./legend.js";
import { createNotepad } from "./notepad.js";

/**
 * @typedef {object} View
 * @property {"set" | "guess" | "over"} phase
 * @property {import("./history.js").Guess[]} guesses
 * @property {import("./history.js").Guess[]} other
 * @property {(string | null)[]} secrets
 * @property {boolean[]} ready
 * @property {number[]} made
 * @property {string} symbols
 * @property {import("./symbols.js").Style} style
 */

/** @typedef {import("../../types.js").Table<View>} Table */
/** @typedef {import("../../types.js").Send} Send */

const SOLO_GUESSER = 0;

/** @type {import("../../types.js").Mount} */
export function mount(root, send, signal) {
  /** @type {import("../../types.js").Update | undefined} */
  let update;
  // The keys and places depend on the options, which arrive with the first table.
  return (table) => (update ??= build(root, send, signal, table))(table);
}

/**
 * @param {HTMLElement} root
 * @param {Send} send
 * @param {AbortSignal} signal
 * @param {Table} table
 * @returns {import("../../types.js").Update}
 */
function build(root, send, signal, table) {
  const { symbols, style } = table.view;
  const { length } = table.options;
  const race = table.options.mode === "race";

  const histories = race ? [createHistory(), createHistory()] : [createHistory()];
  const keypad = createKeypad({ symbols, style, length }, send);
  const notepad = createNotepad({ symbols, style }, () => draw(false));
  const legend = createLegend(style, () => draw(false));
  const inputArea = html("div", { class: "input-area" }, keypad.element, notepad.element, legend);
  const [own, ...rival] = histories.map((history) => history.element);
  const layout = html("div", { class: "layout", "--length": length }, own, inputArea, ...rival);
  layout.classList.toggle("race", race);
  root.append(layout);
  shortcuts(root, signal, keypad.actionFor);
  takeIdleFocus(root, table);

  /** @param {boolean} animated */
  async function draw(animated) {
    const { seat, view } = table;
    const guessers = race ? [seat ?? 0, 1 - (seat ?? 0)] : [SOLO_GUESSER];
    const plays = seat !== null && !table.replay;
    const guesses = plays && guessers.includes(seat);
    const sets = plays && guessers.includes(1 - seat);
    const setting = sets && view.phase === "set" && !view.ready[seat];
    const guessing = guesses && !setting && view.phase !== "over";

    layout.classList.toggle("setting", setting);
    layout.classList.toggle("watching", !setting && !guessing);
    keypad.element.hidden = !setting && !guessing;
    notepad.element.hidden = !guessing;
    legend.hidden = setting;
    const mayMove = seat !== null && table.to_move.includes(seat);
    keypad.draw({ owner: `${table.id}.${seat}.${table.turn}`, setting, mayMove });
    notepad.open(`hitblow.notes.${table.id}.${seat}`);

    const drawn = histories.map((history, index) => {
      history.element.hidden = setting;
      return history.draw(sideOf(table, guessers[index]), animated);
    });
    notepad.annotate(inputArea);
    if (guessing) notepad.annotate(own);
    await Promise.all(drawn);
  }

  return (next) => {
    const animated = next.step === table.step + 1 && next.seat === table.seat;
    table = next;
    return keepingFocus(root, () => draw(animated), () => [histories[0].rows]);
  };
}

/**
 * @param {Table} table
 * @param {number} guesser
 * @returns {import("./history.js").Side}
 */
function sideOf({ seat, view, options, players, to_move }, guesser) {
  const name = playerName(players[guesser]) ?? _("The other player");
  return {
    title: guesser === seat ? _("Your guesses") : _("Guesses by {name}", { name }),
    secretLabel: 1 - guesser === seat ? _("Your secret") : _("The secret"),
    secret: view.secrets[1 - guesser],
    guesses: guesser === (seat ?? 0) ? view.guesses : view.other,
    made: view.made[guesser],
    length: options.length,
    tries: options.tries,
    toMove: view.phase === "guess" && to_move.includes(guesser),
    style: view.style,
    blowApart: blowApart(),
  };
}
