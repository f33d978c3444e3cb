// The projector's featured game, on its own board and as a spectator sees it.

import { playerName } from "../../../coach/levels.js";
import { html } from "../../../dom.js";
import { _, joinSentences } from "../../../language.js";
import { coverOf } from "../../../lib/games.js";
import { icon } from "../../../shell/controls.js";
import { verdict } from "../../table/result.js";
import { boardView } from "../../viewer/board-view.js";
import { studentName } from "../frame.js";
import { scaledToFit } from "./fit.js";
import { hasResult, kindRules } from "./words.js";

/** @import {Featured, Projector} from "../../../api-docs/schemas.js" */
/** @import {Game} from "../../../lib/games.js" */
/** @import {Mount, Table} from "../../../types.js" */

/**
 * @param {Game} game
 * @param {Mount} mount
 * @param {AbortSignal} signal
 */
export function featuredGame(game, mount, signal) {
  const element = html("section", { class: "featured", "aria-label": _("Featured game") });
  const players = html("p", { class: "versus" });
  const news = html("p", { class: "last-move" });
  /** @type {{key: string, board: ReturnType<typeof boardView>} | null} */
  let showing = null;
  let shown = new AbortController();
  let drawn = "";
  signal.addEventListener("abort", () => shown.abort());

  /** @param {Featured} featured */
  function drawGame(featured) {
    const table = /** @type {Table} */ (featured.table);
    // A board prints the names once, so it is mounted again when they change.
    const key = JSON.stringify([table.id, table.players.map(playerName)]);
    if (showing?.key !== key) {
      shown.abort();
      shown = new AbortController();
      showing = { key, board: boardView(game.name, mount, shown.signal) };
      element.replaceChildren(players, scaledToFit(showing.board.element, shown.signal), news);
    }
    const [first, second] = table.players.map((player, seat) => {
      const guest = !!featured.players[seat]?.guest;
      const name = studentName({ name: playerName(player) ?? "", guest });
      if (player?.agent) name.prepend(icon("computer"));
      name.classList.toggle("to-move", table.to_move.includes(seat));
      return name;
    });
    players.replaceChildren(first, html("span", { "aria-hidden": true }, "–"), second);
    news.classList.toggle("decided", !!table.result);
    news.textContent = table.result
      ? verdict(table, table.result.winner, -1)
      : joinSentences(table.news);
    showing.board.draw(table).catch(reportError);
  }

  /**
   * With the same luck for all, any board would give the deal or the code away.
   * @param {Projector} reply
   */
  function drawProgress({ event, standings }) {
    shown.abort();
    showing = null;
    const count = standings.filter(hasResult).length;
    const total = standings.length;
    const progress = html(
      "div",
      { class: "done" },
      html("b", {}, _("Finished: {count} of {total}", { count, total })),
      html("span", { "--share": count / (total || 1) }),
    );
    const rules = html("p", {}, kindRules(event.kind));
    element.replaceChildren(
      html("div", { class: "no-game" }, coverOf(game), event.kind === "shared" && progress, rules),
    );
  }

  return {
    element,
    stop: () => shown.abort(),

    /** @param {Projector} reply */
    draw(reply) {
      const { featured, standings } = reply;
      // The clock differs in every reply, and is not shown.
      const wanted = JSON.stringify(
        featured ? { ...featured.table, clock: null } : standings.map(hasResult),
      );
      if (wanted === drawn) return;
      drawn = wanted;
      if (featured) drawGame(featured);
      else drawProgress(reply);
    },
  };
}
