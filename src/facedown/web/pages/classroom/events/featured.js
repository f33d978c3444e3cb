// What an event's projector features: a game as a spectator sees it, or the class's progress.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { featuredBoard } from "../projector/featured.js";
import { hasResult, kindRules } from "./words.js";

/** @import {Projector} from "../../../api-docs/schemas.js" */
/** @import {Game} from "../../../lib/games.js" */
/** @import {Mount, Table} from "../../../types.js" */

/**
 * @param {Game} game
 * @param {Mount} mount
 * @param {AbortSignal} signal
 */
export function featuredGame(game, mount, signal) {
  const board = featuredBoard(game, mount, signal);
  let drawn = "";

  /**
   * With the same luck for all, any board would give the deal or the code away.
   * @param {Projector} reply
   */
  function drawProgress({ event, standings }) {
    const count = standings.filter(hasResult).length;
    const total = standings.length;
    const progress = html(
      "div",
      { class: "done" },
      html("b", {}, _("Finished: {count} of {total}", { count, total })),
      html("span", { "--share": count / (total || 1) }),
    );
    board.drawCover(event.kind === "shared" && progress, html("p", {}, kindRules(event.kind)));
  }

  return {
    element: board.element,
    stop: board.stop,

    /** @param {Projector} reply */
    draw(reply) {
      const { featured, standings } = reply;
      // The clock differs in every reply, and is not shown.
      const wanted = JSON.stringify(
        featured ? { ...featured.table, clock: null } : standings.map(hasResult),
      );
      if (wanted === drawn) return;
      drawn = wanted;
      if (!featured) return drawProgress(reply);
      const guests = featured.players.map((player) => !!player?.guest);
      board.draw(/** @type {Table} */ (featured.table), guests);
    },
  };
}
