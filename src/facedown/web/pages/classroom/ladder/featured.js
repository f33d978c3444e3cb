// Replays a ladder's latest games on the projector, one after another, the best bots' first.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { causeOf, get } from "../../../lib/api.js";
import { tableAt, trackOf, unpack } from "../../viewer/film.js";
import { featuredBoard } from "../projector/featured.js";

/** @import {Ladder, LadderGame} from "../../../api-docs/schemas.js" */

// A game takes about this long, as far as the limits for one move allow.
const GAME_MS = 45_000;
const [QUICKEST_MS, SLOWEST_MS] = [300, 1800];
const RESULT_MS = 4000;

/**
 * @param {import("../../../lib/games.js").Game} game
 * @param {import("../../../types.js").Mount} mount
 * @param {{address: string, token: string}} source The ladder's.
 * @param {AbortSignal} signal
 */
export function featuredReplays(game, mount, { address, token }, signal) {
  const board = featuredBoard(game, mount, signal);
  /** @type {Set<string>} */
  const shown = new Set();
  /** @type {Ladder | undefined} */
  let latest;
  let playing = new AbortController();
  let isIdle = true;
  signal.addEventListener("abort", () => playing.abort());

  /** @param {Ladder} ladder */
  function choose({ games, standings }) {
    const place = (/** @type {{id: string}} */ { id }) => standings.findIndex((x) => x.id === id);
    /** @param {LadderGame} game A forfeit is dull, and no student wants it shown. */
    const dullness = ({ players, forfeit }) =>
      place(players[0]) + place(players[1]) + (forfeit ? 2 * standings.length : 0);
    if (games.every(({ id }) => shown.has(id))) shown.clear();
    return games.filter(({ id }) => !shown.has(id)).sort((a, b) => dullness(a) - dullness(b))[0];
  }

  /**
   * @param {LadderGame} chosen
   * @param {boolean[]} guests
   * @param {AbortSignal} stopped
   */
  async function replay({ id }, guests, stopped) {
    shown.add(id);
    const film = unpack(await get(`${address}/games/${id}/film?projector=true`, token));
    const steps = trackOf(film, null).frames.length;
    const pace = Math.min(SLOWEST_MS, Math.max(QUICKEST_MS, GAME_MS / steps));
    for (let step = 0; step < steps && !stopped.aborted; step += 1) {
      const pause = step === steps - 1 ? RESULT_MS : pace;
      const drawn = board.draw({ ...tableAt(film, null, step), id }, guests);
      await Promise.all([drawn, new Promise((resolve) => setTimeout(resolve, pause))]);
    }
  }

  /** @param {Ladder} ladder */
  async function playNext(ladder) {
    const chosen = choose(ladder);
    if (!chosen) return;
    const { signal: stopped } = (playing = new AbortController());
    const guests = chosen.players.map(({ id }) =>
      ladder.standings.some((x) => x.id === id && x.guest),
    );
    isIdle = false;
    // A game is gone once one of its bots is replaced. The next reply then starts another.
    await replay(chosen, guests, stopped).catch(causeOf);
    if (!stopped.aborted) isIdle = true;
  }

  return {
    element: board.element,

    /** @param {Ladder} ladder */
    draw(ladder) {
      // Names must leave the screen as soon as the teacher asks for nicknames.
      if (ladder.nicknames !== latest?.nicknames) {
        playing.abort();
        isIdle = true;
        board.drawCover(html("p", {}, _("The latest games are replayed here.")));
      }
      latest = ladder;
      if (isIdle) playNext(ladder);
    },
  };
}
