// The game that a projector features, on its own board.

import { playerName } from "../../../coach/levels.js";
import { html } from "../../../dom.js";
import { _, joinSentences } from "../../../language.js";
import { coverOf } from "../../../lib/games.js";
import { icon } from "../../../shell/controls.js";
import { verdict } from "../../table/result.js";
import { boardView } from "../../viewer/board-view.js";
import { studentName } from "../frame.js";
import { scaledToFit } from "./fit.js";

/** @import {Child} from "../../../dom.js" */
/** @import {Game} from "../../../lib/games.js" */
/** @import {Mount, Table} from "../../../types.js" */

/**
 * @param {Game} game
 * @param {Mount} mount
 * @param {AbortSignal} signal
 */
export function featuredBoard(game, mount, signal) {
  const element = html("section", { class: "featured", "aria-label": _("Featured game") });
  const players = html("p", { class: "versus" });
  const news = html("p", { class: "last-move" });
  /** @type {{key: string, board: ReturnType<typeof boardView>} | null} */
  let showing = null;
  let shown = new AbortController();
  signal.addEventListener("abort", stop);

  function stop() {
    shown.abort();
    showing = null;
  }

  return {
    element,
    stop,

    /**
     * Settles when the board has drawn the table.
     * @param {Table} table
     * @param {boolean[]} guests By seat.
     */
    async draw(table, guests) {
      // A board prints the names once, so it is mounted again when they change.
      const key = JSON.stringify([table.id, table.players.map(playerName)]);
      if (showing?.key !== key) {
        shown.abort();
        shown = new AbortController();
        showing = { key, board: boardView(game.name, mount, shown.signal) };
        element.replaceChildren(players, scaledToFit(showing.board.element, shown.signal), news);
      }
      const [first, second] = table.players.map((player, seat) => {
        const name = studentName({ name: playerName(player) ?? "", guest: guests[seat] });
        if (player?.agent) name.prepend(icon("computer"));
        name.classList.toggle("to-move", table.to_move.includes(seat));
        return name;
      });
      players.replaceChildren(first, html("span", { "aria-hidden": true }, "–"), second);
      news.classList.toggle("decided", !!table.result);
      news.textContent = table.result
        ? verdict(table, table.result.winner, -1)
        : joinSentences(table.news);
      await showing.board.draw(table).catch(reportError);
    },

    /** @param {...Child} words They stand under the game's picture, in place of a board. */
    drawCover(...words) {
      stop();
      element.replaceChildren(html("div", { class: "no-game" }, coverOf(game), ...words));
    },
  };
}
