// What a vote's two screens share: following the class's current vote, and showing its answer.

import { layOnBoard, showMove } from "../../../coach/overlay.js";
import { estimateMark } from "../../../coach/pictures.js";
import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { causeOf, get } from "../../../lib/api.js";
import { puzzleBoard } from "../../puzzles/board.js";
import { connectionNotice } from "../connection.js";
import { poll } from "../poll.js";

/** @import {ProjectedVote, VoteState} from "../../../api-docs/schemas.js" */
/** @typedef {Awaited<ReturnType<typeof puzzleBoard>>} Board */

const POLL_MS = 1000;

/**
 * @typedef {object} VoteScreen
 * @property {(vote: ProjectedVote, board: Board, turn: AbortSignal) => Promise<void>} draw Called
 *   when a vote starts, and again at its reveal. The signal aborts at the next call.
 * @property {(words: string) => void} say Called in its place when there is no vote to show.
 * @property {(state: VoteState) => void} [count]
 */

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 * @param {import("./start.js").Where} where
 * @param {VoteScreen} screen
 * @returns {() => Promise<void>} Asks at once.
 */
export function followVote(main, signal, { path, token }, { draw, say, count }) {
  let [drawn, current] = ["", new AbortController()];
  signal.addEventListener("abort", () => current.abort());

  /** @param {VoteState} state */
  async function redraw({ id, revealed }) {
    if (drawn === `${id} ${revealed}`) return;
    drawn = `${id} ${revealed}`;
    const previous = current;
    const { signal: turn } = (current = new AbortController());
    // The previous turn is aborted only once this one is drawn, and its replies may come later.
    const isLatest = () => turn === current.signal && !turn.aborted;
    try {
      if (id === null) return say(_("The class has no vote now. The next one will appear here."));
      /** @type {ProjectedVote} */
      const vote = await get(`${path}/votes/${id}`, token);
      const board = await puzzleBoard(vote.question, id, turn);
      if (isLatest()) await draw(vote, board, turn);
    } catch (error) {
      if (!isLatest()) return;
      drawn = ""; // So that the next poll tries again.
      say(causeOf(error));
    } finally {
      previous.abort();
    }
  }

  return poll(
    () => `${path}/vote`,
    token,
    signal,
    connectionNotice(main),
    (state) => {
      count?.(state);
      redraw(state);
      return POLL_MS;
    },
  );
}

/**
 * The proven solution, or else the coach's choice, which calls no other move wrong.
 * @param {ProjectedVote} vote
 * @param {Board} board
 */
export async function showAnswer({ solution, advice }, board) {
  if (!advice) return solution ? board.reveal(solution) : undefined;
  await board.show();
  const picture = layOnBoard(board.board, advice.picture, { best: advice.move });
  showMove(board.board, advice.move);
  const choice = _("The coach would play: {move}", { move: advice.said });
  const heading = html("h2", {}, choice, " ", !advice.exact && estimateMark());
  const parts = [heading, html("p", {}, advice.reason), picture];
  board.words.prepend(html("div", { class: "solution", role: "status" }, ...parts));
  heading.scrollIntoView({ block: "nearest" });
}
