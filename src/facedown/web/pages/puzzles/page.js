// The screens for puzzles: the choice at /puzzles, a game's puzzles, and one's own /mistakes.

import { resultOf } from "../../coach/review-client.js";
import { html } from "../../dom.js";
import { _, ngettext } from "../../language.js";
import { causeOf, post, Refusal, request } from "../../lib/api.js";
import { allGames, coverOf, gameNamed } from "../../lib/games.js";
import { tokenFor } from "../../lib/identity.js";
import { button, linkButton, oneAtATime } from "../../shell/controls.js";
import { setTitle } from "../../shell/header.js";
import { preserve } from "../../shell/preserved-state.js";
import { loadPuzzleStyles, puzzleBoard } from "./board.js";
import { watchDue } from "./due.js";
import { puzzleFilters } from "./filters.js";

/** @import {OwnMistakes, OwnPuzzle} from "../../api-docs/schemas.js" */
/** @import {Screen} from "../../shell/router.js" */

/** @type {Screen} */
export async function showPuzzleChoice(main, signal) {
  setTitle(_("Puzzles"));
  const [games, token] = await Promise.all([allGames(), tokenFor(), loadPuzzleStyles()]);
  const links = games
    .filter((game) => game.puzzles)
    .map((game) => html("a", { href: `/puzzles/${game.name}` }, coverOf(game), game.title));
  main.className = "puzzles";
  main.append(
    html("h1", {}, _("Puzzles")),
    html("section", { class: "panel" }, html("h2", {}, _("Your mistakes")), dueNote(token, signal)),
    html("p", {}, _("Find the best move in a position from a real game.")),
    html("ul", { class: "puzzle-games" }, ...links.map((link) => html("li", {}, link))),
  );
}

/** @type {Screen} */
export async function showPuzzles(main, signal, name) {
  const [game, token] = await Promise.all([gameNamed(name), tokenFor(), loadPuzzleStyles()]);
  setTitle(_("Puzzles"), game.title);
  const filters = puzzleFilters(game, token, () => run.next());
  const run = puzzleRun(token, signal, `/games/${game.name}/puzzles`, filters.chosen);
  main.className = "puzzles";
  main.append(heading(game.title, run.tally), filters.element, run.element);
  await run.begin();
  await filters.load();
}

/** @type {Screen} */
export async function showMistakes(main, signal) {
  const [token] = await Promise.all([tokenFor(), loadPuzzleStyles()]);
  setTitle(_("Your mistakes"));
  const run = puzzleRun(token, signal, "/mistakes/next", () => ({}));
  main.className = "puzzles";
  main.append(heading(_("Your mistakes"), run.tally), run.element);
  await run.begin();
}

/**
 * @param {string} title
 * @param {HTMLElement} tally
 */
function heading(title, tally) {
  const back = linkButton("back", "", { href: "/puzzles", class: "quiet" });
  back.setAttribute("aria-label", _("Puzzles"));
  return html("header", {}, back, html("h1", {}, title), tally);
}

/**
 * Says how many mistakes are due, or when the next one is.
 * @param {string} token
 * @param {AbortSignal} signal
 */
function dueNote(token, signal) {
  const words = html("p", { role: "status" });
  const start = linkButton("play", _("Practise"), { href: "/mistakes", class: "primary" });
  start.hidden = true;
  watchDue(token, signal, (mistakes) => {
    words.textContent = dueInWords(mistakes);
    start.hidden = !mistakes.due;
  });
  return html("div", { class: "due-note" }, words, start);
}

/** @param {OwnMistakes} mistakes */
function dueInWords({ due, next, pending }) {
  if (due) return ngettext("{count} mistake is due.", "{count} mistakes are due.", due);
  if (pending) {
    return ngettext(
      "The coach is still going through {count} game.",
      "The coach is still going through {count} games.",
      pending,
    );
  }
  if (!next) return _("The worst moves of your games, and the puzzles you miss, come back here.");
  const style = /** @type {const} */ ({ dateStyle: "medium", timeStyle: "short" });
  const time = new Date(next).toLocaleString(document.documentElement.lang, style);
  return _("No mistakes are due now. The next comes back at this time: {time}.", { time });
}

/**
 * One puzzle after another. The address holds the current one's id, so a reload keeps it.
 * @param {string} token
 * @param {AbortSignal} signal
 * @param {string} source The route that makes a puzzle.
 * @param {() => object} wanted Its request.
 */
function puzzleRun(token, signal, source, wanted) {
  const tally = html("p", { class: "tally" });
  const status = html("p", { class: "busy-note", role: "status" });
  const stage = html("div");
  /** @type {{right: number, all: number}} */
  const score = preserve("score", () => score) ?? { right: 0, all: 0 };
  /** Aborted when another puzzle is asked for, so that a late reply is ignored. */
  let current = new AbortController();
  signal.addEventListener("abort", () => current.abort());

  function drawTally() {
    tally.textContent = score.all ? _("Solved: {right} of {all}", score) : "";
  }

  /**
   * @param {string | null} id Without one, a new puzzle is made.
   * @param {AbortSignal} turn
   * @returns {Promise<OwnPuzzle | null>}
   */
  async function fetchPuzzle(id, turn) {
    const how = { accept: "application/x-ndjson", signal: turn };
    const reply = id
      ? request(`/puzzles/${encodeURIComponent(id)}`, token, undefined, how)
      : request(source, token, wanted(), how);
    const notice = _("The expert is preparing. The first time, this can take a minute.");
    try {
      return await resultOf(await reply, "puzzle", () => (status.textContent = notice));
    } catch (error) {
      // It is somebody else's, or too old.
      if (id && error instanceof Refusal && error.status === 404) return fetchPuzzle(null, turn);
      throw error;
    }
  }

  /** @param {{id?: string | null, isNext?: boolean}} [how] */
  async function next({ id = null, isNext = false } = {}) {
    if (signal.aborted) return;
    current.abort();
    const { signal: turn } = (current = new AbortController());
    try {
      const puzzle = await fetchPuzzle(id, turn);
      if (turn.aborted) return;
      history.replaceState(null, "", location.pathname + (puzzle ? `?id=${puzzle.id}` : ""));
      if (puzzle) await play(puzzle, turn, isNext);
      else finish(turn);
    } catch (error) {
      if (turn.aborted) return;
      const again = button("again", _("Try again"), { onclick: () => next({ id }) });
      stage.replaceChildren(html("p", { class: "refusal", role: "alert" }, causeOf(error)), again);
    }
    if (!turn.aborted) status.replaceChildren();
  }

  /** @param {AbortSignal} turn */
  function finish(turn) {
    const more = linkButton("forward", _("Puzzles"), { href: "/puzzles" });
    stage.replaceChildren(dueNote(token, turn), more);
    more.focus();
  }

  /**
   * @param {OwnPuzzle} puzzle
   * @param {AbortSignal} turn
   * @param {boolean} isNext Whether it follows a solution. The task then goes to the screen's top.
   */
  async function play({ id, question, solution }, turn, isNext) {
    const board = await puzzleBoard(question, id, turn);
    if (turn.aborted) return;
    const focused = document.activeElement;
    let isRevealed = false;

    /** @param {import("./board.js").Solution} found */
    async function reveal(found) {
      isRevealed = true;
      await board.reveal(found);
      const onclick = oneAtATime(() => next({ isNext: true }));
      const onward = button("forward", _("Next puzzle"), { class: "primary", onclick });
      board.actions.replaceChildren(onward);
      onward.focus({ preventScroll: true });
    }

    /** @param {string | null} move */
    async function attempt(move) {
      // The board stays while the next puzzle loads, and a move on it would be judged unseen.
      if (turn.aborted) return;
      const found = await post(`/puzzles/${id}/attempt`, token, { move });
      if (turn.aborted || isRevealed) return;
      score.all += 1;
      score.right += Number(found.is_right);
      drawTally();
      await reveal(found);
    }

    stage.replaceChildren(board.element);
    if (solution) return reveal(solution);
    const onclick = () => board.send(() => attempt(null));
    board.actions.append(button("eye", _("Show the answer"), { class: "quiet", onclick }));
    await board.ask(attempt);
    if (isNext) return board.element.scrollIntoView({ block: "start" });
    // Arrow keys change a list at each press, so it keeps the focus.
    if (focused instanceof HTMLSelectElement) focused.focus();
    scrollTo(0, 0);
  }

  drawTally();
  return {
    element: html("div", {}, status, stage),
    tally,
    next,
    begin: () => next({ id: new URLSearchParams(location.search).get("id") }),
  };
}
