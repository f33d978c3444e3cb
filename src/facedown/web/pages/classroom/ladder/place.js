// The panel on a student's page that shows their bot among its neighbours on the ladder.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { standingsList } from "../../../standings/standings.js";
import { redrawer } from "../connection.js";
import { poll } from "../poll.js";
import { figuresOf } from "./parts.js";
import { entriesOf, pollInterval } from "./words.js";

/** @import {Ladder, LadderStanding} from "../../../api-docs/schemas.js" */

const SHOWN = 5;

/**
 * It is hidden until the student has a bot on the ladder.
 * @param {{address: string, token: string}} assignment
 * @param {string} playerId
 * @param {AbortSignal} signal
 */
export function ladderPlace({ address: assignment, token }, playerId, signal) {
  const address = `${assignment}/ladder`;
  const figures = html("div");
  const drawFigures = redrawer(figures, (/** @type {[LadderStanding, number]} */ facts) => [
    figuresOf(...facts),
  ]);
  const list = standingsList(_("Standings"));
  const heading = html("h3", {}, _("On the ladder"));
  const attributes = { class: "panel ladder", hidden: true };
  const element = html("section", attributes, heading, figures, list.element);
  /** @type {AbortController | null} */
  let following = null;
  signal.addEventListener("abort", stop);

  function stop() {
    following?.abort();
    following = null;
    element.hidden = true;
  }

  /** @param {Ladder} ladder */
  function draw(ladder) {
    const { standings } = ladder;
    const at = standings.findIndex(({ player_id }) => player_id === playerId);
    element.hidden = at < 0;
    if (at >= 0) {
      const start = Math.max(0, Math.min(at - Math.floor(SHOWN / 2), standings.length - SHOWN));
      drawFigures([standings[at], standings.length]);
      list.draw(entriesOf(standings, address).slice(start, start + SHOWN));
    }
    return 2 * pollInterval(ladder);
  }

  return {
    element,

    /** Starts to keep it up to date. It stops by itself if the teacher turns the ladder off. */
    follow() {
      if (following) return;
      following = new AbortController();
      poll(() => address, token, following.signal, { onStatus() {}, onDenied: stop }, draw);
    },
  };
}
