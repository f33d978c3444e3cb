// A puzzle's position on the game's own board, and its solution.

import { layOnBoard, showMove } from "../../coach/overlay.js";
import { html } from "../../dom.js";
import { _, ngettext } from "../../language.js";
import { causeOf } from "../../lib/api.js";
import { fileUrl } from "../../lib/files.js";
import { gameNamed } from "../../lib/games.js";
import { forgetAllAbout } from "../../lib/storage.js";
import { loadStyleSheet } from "../../lib/stylesheets.js";
import { loadBoard } from "../table/board-host.js";
import { boardView } from "../viewer/board-view.js";

/** @typedef {import("../../api-docs/schemas.js").PuzzleQuestion} Question */
/** @typedef {import("../../api-docs/schemas.js").PuzzleSolution} Solution */

const MOST_MOVES_NAMED = 6;

export function loadPuzzleStyles() {
  return loadStyleSheet(fileUrl("pages/puzzles/puzzles.css"), _("The board could not be loaded."));
}

/**
 * Put `element`, or else `board` and `words`, into the document, and then call one of the methods.
 * @param {Question} question
 * @param {string} id Boards keep a player's notes under it, until the solution is shown.
 * @param {AbortSignal} signal
 */
export async function puzzleBoard(question, id, signal) {
  const [mount] = await Promise.all([gameNamed(question.game).then(loadBoard), loadPuzzleStyles()]);
  const board = boardView(question.game, mount, signal);
  // The players are strangers, and this screen has no list that says which one is to move.
  const names = question.names.map((name, seat) =>
    seat === question.seat ? _("{name} (you)", { name }) : name,
  );
  const table = tableOf({ ...question, names }, id);
  const task = html("p", { class: "task" }, question.task ?? question.prompt);
  const news = html("p", { class: "latest" }, question.news.join(" "));
  // A game's own board shows the latest move, and a phone needs the room.
  news.classList.toggle("visually-hidden", !question.layout);
  const refusal = html("p", { class: "refusal", role: "alert" });
  const verdict = html("div", { class: "solution", role: "status" });
  /** For the page's own buttons. */
  const actions = html("div", { class: "actions" });
  const asking = html("div", { class: "asking" }, task, news);
  const words = html("div", { class: "puzzle-words" }, refusal, verdict, actions);
  let isSending = false;

  /** Shows the position with no controls. */
  async function show() {
    refusal.replaceChildren();
    verdict.replaceChildren();
    await board.draw({ ...table, legal: [], prompt: null, replay: true });
  }

  /**
   * Makes one request at a time, and shows a refusal. It resolves to whether it was accepted.
   * @param {() => Promise<unknown>} work
   */
  async function send(work) {
    if (isSending) return false;
    isSending = true;
    try {
      refusal.replaceChildren();
      await work();
      return true;
    } catch (error) {
      refusal.textContent = causeOf(error);
      refusal.scrollIntoView({ block: "nearest" });
      return false;
    } finally {
      isSending = false;
    }
  }

  return {
    element: html("section", { class: "puzzle" }, asking, board.element, words),
    board: board.element,
    words,
    actions,
    show,
    send,

    /**
     * Takes moves until `show` or `reveal` is called.
     * @param {(move: string) => Promise<unknown>} submit
     */
    async ask(submit) {
      verdict.replaceChildren();
      await board.makePlayable(table, (move) => send(() => submit(move)));
    },

    /** @param {Solution} solution */
    async reveal(solution) {
      forgetAllAbout([table.id]);
      await show();
      const { picture, best, move, is_right: isRight } = solution;
      const beside = layOnBoard(board.element, picture, { best, played: move ?? undefined });
      showMove(board.element, isRight ? move : best[0]);
      verdict.replaceChildren(...solutionInWords(solution), beside ?? "");
      verdict.firstElementChild?.scrollIntoView({ block: "nearest" });
    },
  };
}

/**
 * @param {Question} question
 * @param {string} id
 * @returns {import("../../types.js").Table}
 */
export function tableOf({ names, ...position }, id) {
  const players = names.map((name) => ({ name, agent: null }));
  const unused = { result: null, ending: null, draft: null, next: null, secret: false };
  return { ...position, ...unused, id: `puzzle-${id}`, players, step: 0, turn: 0 };
}

/** @param {Solution} solution */
function solutionInWords({ said, is_right: isRight, refutation, best_said: best, ...rest }) {
  const outcome = isRight ? "right" : said === null ? "shown" : "wrong";
  const headline = {
    right: _("Right: {move}", { move: said ?? "" }),
    wrong: _("Not the best: {move}", { move: said ?? "" }),
    shown: _("The answer"),
  }[outcome];
  const more = best.length - MOST_MOVES_NAMED;
  const moves = best.slice(0, MOST_MOVES_NAMED).map((move) => html("b", { class: "said" }, move));
  const parts = [
    html("h2", { "data-outcome": outcome }, headline),
    refutation && html("p", {}, refutation),
    !(isRight && best.length === 1) &&
      html(
        "p",
        { class: "right-moves" },
        html("span", {}, best.length > 1 ? _("Right moves") : _("Best move")),
        ...moves,
        more > 0 && html("span", {}, ngettext("and {count} more", "and {count} more", more)),
      ),
    html("p", {}, rest.why),
    html("p", { class: "kind" }, [rest.theme, rest.difficulty].filter(Boolean).join(" · ")),
  ];
  return parts.filter((part) => part instanceof Node);
}
