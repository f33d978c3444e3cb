// The table page's elements, and how each state of play looks.

import { html } from "../dom.js";
import { presetLabel } from "../games.js";
import { _ } from "../language.js";
import { button } from "../shell/controls.js";
import { setTitle } from "../shell/masthead.js";
import { curtain } from "./curtain.js";
import { resultBanner } from "./result.js";
import { newsFeed, playerList, turnBar, whoseTurn } from "./status.js";

/** @import {Game} from "../games.js" */
/** @import {Table} from "../types.js" */
/** @import {boardStand} from "./board.js" */
/** @import {Frame, State} from "./director.js" */

/** @typedef {Record<"rules" | "resign" | "again" | "download" | "lift", () => void>} Actions */

/**
 * @param {HTMLElement} main
 * @param {object} parts
 * @param {Game} parts.game
 * @param {string | null} parts.preset
 * @param {ReturnType<typeof boardStand>} parts.board
 * @param {{element: HTMLElement, toggle: HTMLElement}} parts.inspector
 * @param {boolean} parts.shared Whether two people share the screen.
 * @param {Actions} parts.actions
 */
export function layOut(main, { game, preset, board, inspector, shared, actions }) {
  const players = playerList(game, shared);
  const bar = turnBar(shared);
  const news = newsFeed();
  const variant = presetLabel(game, preset);
  const title = html("h1", {}, game.title);
  const again = button("again", _("Start again"), { onclick: actions.again });
  const resign = button("flag", _("Resign"), { onclick: actions.resign });
  const rules = button("book", _("Rules"), { onclick: actions.rules });
  // Holds the curtain or the result.
  const banner = html("div", { class: "banner" });

  main.className = "table-page";
  main.prepend(
    html("hgroup", {}, title, variant && variant !== game.title && html("p", {}, variant)),
    players.element,
    html("div", { class: "play-area" }, bar.element, banner, board.element),
    html("div", { class: "tools" }, rules, inspector.toggle, again, resign),
    news.element,
    inspector.element,
  );

  /** @param {HTMLElement} content */
  function announce(content) {
    banner.replaceChildren(content);
    // Focus goes to the heading, so that a key still held from the last move presses nothing.
    content.querySelector("h2")?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  return {
    refuse: bar.refuse,

    /** @param {Frame} frame */
    async draw(frame) {
      news.draw(frame.news);
      await board.draw(frame.table);
      main.dataset.step = String(frame.table.step);
    },

    /**
     * @param {State} state
     * @param {Table} table
     */
    settle(state, table) {
      players.draw(table);
      bar.draw(state === "curtain" ? { ...table, prompt: null } : table);
      setTitle(whoseTurn(table, shared), game.title);
      again.hidden = table.seat === null;
      resign.hidden = table.seat === null || !!table.result;

      const before = main.dataset.state;
      // A finished table may be sent again, and its result then stays as it is.
      if (state === before || before === "over") return;
      main.dataset.state = state;
      if (state === "curtain") {
        board.clear();
        news.draw([]);
        bar.refuse("");
        announce(curtain(table, actions.lift));
      } else if (state === "over") {
        bar.refuse("");
        announce(resultBanner(game, table, shared, actions));
      } else if (before === "curtain") {
        banner.replaceChildren();
        board.element.focus({ preventScroll: true });
      }
    },
  };
}
