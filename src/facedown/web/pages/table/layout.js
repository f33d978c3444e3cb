// The table page's elements, and how each state of play is shown.

import { html } from "../../dom.js";
import { _ } from "../../language.js";
import { presetLabel } from "../../lib/games.js";
import { button } from "../../shell/controls.js";
import { setScreen, setTitle } from "../../shell/header.js";
import { announcer } from "./announcer.js";
import { passScreen } from "./pass-screen.js";
import { presenceNotices } from "./presence.js";
import { resultBanner } from "./result.js";
import { eventOf } from "./set-table.js";
import { isOnline, newsFeed, playerList, turnBar, whoseTurn } from "./status.js";
import { waitingRoom } from "./waiting-room.js";

/** @import {hintCard} from "../../coach/hint.js" */
/** @import {Game} from "../../lib/games.js" */
/** @import {Table} from "../../types.js" */
/** @import {boardHost} from "./board-host.js" */
/** @import {Frame, State} from "./playback.js" */

/**
 * @typedef {"rules" | "resign" | "again" | "rematch" | "download" | "takeScreen"} Everyday
 * @typedef {Record<Everyday | "cancel" | "handOver" | "takeBack", () => void>} Actions
 */

/**
 * @param {HTMLElement} main
 * @param {object} parts
 * @param {Game} parts.game
 * @param {string | null} parts.preset
 * @param {HTMLElement | null} parts.back The link to what a set table belongs to.
 * @param {ReturnType<typeof boardHost>} parts.board
 * @param {HTMLElement} parts.offer The guided minute, for a newcomer.
 * @param {{element: HTMLElement, toggle: HTMLElement}} parts.inspector
 * @param {{element: HTMLElement, warning: HTMLElement}} parts.clock
 * @param {ReturnType<typeof hintCard>} parts.hint
 * @param {(table: Table) => HTMLElement} parts.sequel What a finished table's result adds.
 * @param {boolean} parts.shared Whether two people share the screen.
 * @param {Actions} parts.actions
 */
export function layOut(main, parts) {
  const { game, preset, back, board, inspector, clock, hint, sequel, shared, actions } = parts;
  const players = playerList(game, shared);
  const bar = turnBar(shared, clock.element);
  const people = presenceNotices(actions.takeBack);
  const news = newsFeed();
  const announcements = announcer(shared);
  const variant = presetLabel(game, preset);
  const title = html("h1", {}, game.title);
  const again = button("again", _("Start again"), { onclick: actions.again });
  const resign = button("flag", _("Resign"), { onclick: actions.resign });
  const rules = button("book", _("Rules"), { onclick: actions.rules });
  const handOver = button("computer", _("Hand over"), {
    title: _("Let the computer play for you"),
    onclick: actions.handOver,
  });
  // Holds the waiting room, the pass screen or the result.
  const banner = html("div", { class: "banner" });
  /** @type {ReturnType<typeof resultBanner> | undefined} */
  let result;
  let hasSettled = false;

  news.element.prepend(parts.offer);
  setScreen(main, "table-page");
  main.prepend(
    html("hgroup", {}, title, variant && variant !== game.title && html("p", {}, variant)),
    players.element,
    html("div", { class: "play-area" }, bar.element, people.element, banner, board.element),
    hint.element,
    html("div", { class: "tools" }, rules, inspector.toggle, again, handOver, resign, back),
    news.element,
    inspector.element,
    announcements.element,
    people.arrivals,
    clock.warning,
  );

  /** @param {HTMLElement} content */
  function announce(content) {
    banner.replaceChildren(content);
    // After a change of language, the focus stays on the language switch.
    if (!hasSettled && document.activeElement?.id === "language") return;
    // Focus goes to the heading, so that a key still held from the last move presses nothing.
    content.querySelector("h2")?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  return {
    refuse: bar.refuse,

    /**
     * @param {Table} table
     * @param {boolean[]} present
     */
    showPresence(table, present) {
      players.showPresence(present);
      if (isOnline(table, shared)) people.notePresence(table, present);
    },

    /** @param {Table} table The newest table, which the board may not have drawn yet. */
    showStandIns: people.draw,

    /** @param {Frame} frame */
    async draw(frame) {
      news.draw(frame.news);
      const drawing = board.draw(frame.table);
      announcements.begin(frame.table, board.takeCue());
      await drawing;
      announcements.end(frame.table);
      main.dataset.step = String(frame.table.step);
    },

    /**
     * @param {State} state
     * @param {Table} table
     */
    settle(state, table) {
      players.draw(table);
      hint.settle(state, table);
      bar.draw(state === "pass-screen" ? { ...table, prompt: null } : table);
      setTitle(whoseTurn(table, shared), game.title);
      const own = table.seat === null ? null : table.players[table.seat];
      const playing = !!own && !table.result && !table.players.includes(null);
      // A game against an online opponent can be ended only by resigning.
      again.hidden = !own || !!back || isOnline(table, shared);
      handOver.hidden = !playing || shared || !!own.stand_in || !table.stand_ins?.length;
      resign.hidden = !playing;
      // An event's page would send a player who has a game straight back to it.
      if (back) back.hidden = playing && !!eventOf(table);
      result?.update(table);

      const before = main.dataset.state;
      // A finished table may be sent again, and its result then stays as it is.
      if (state === before || before === "over") return;
      // The waiting room stays up for as long as a seat is free.
      if (state === "waiting" && table.players.includes(null) && !table.result) return;
      main.dataset.state = state;
      if (state === "pass-screen") {
        board.clear();
        news.draw([]);
        announcements.clear();
        bar.refuse("");
        announce(passScreen(table, actions.takeScreen));
      } else if (state === "gathering") {
        announce(waitingRoom(table, actions.cancel));
      } else if (state === "over") {
        bar.refuse("");
        result = resultBanner(game, table, shared, actions);
        result.element.append(sequel(table));
        announce(result.element);
      } else if (before === "pass-screen" || before === "gathering") {
        banner.replaceChildren();
        board.element.focus({ preventScroll: true });
      }
      hasSettled ||= state !== "waiting";
    },
  };
}
