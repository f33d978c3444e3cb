// The screen at /tutorial/{game}: the coach's words over the real board. The server plays the script.

import { html, prefersReducedMotion } from "../../dom.js";
import { _, joinSentences } from "../../language.js";
import { causeOf, post } from "../../lib/api.js";
import { fileUrl } from "../../lib/files.js";
import { gameNamed } from "../../lib/games.js";
import { forgetAllAbout } from "../../lib/storage.js";
import { loadStyleSheet } from "../../lib/stylesheets.js";
import { button, oneAtATime } from "../../shell/controls.js";
import { setScreen, setTitle } from "../../shell/header.js";
import { preserve } from "../../shell/preserved-state.js";
import { go } from "../../shell/router.js";
import { isCue, playCue } from "../../shell/sounds.js";
import { lastChoices, lastNames, ONLINE, openTable } from "../home/choices.js";
import { showSetup } from "../home/setup.js";
import { tableOf } from "../puzzles/board.js";
import { boardHost, loadBoard } from "../table/board-host.js";
import { marker } from "./marker.js";
import { stopOffering } from "./offer.js";

/** @import {TutorialInput, TutorialStep} from "../../api-docs/schemas.js" */
/** @import {Game} from "../../lib/games.js" */

const BETWEEN_MOVES_MS = 700;

/** @type {import("../../shell/router.js").Screen} */
export async function showTutorial(main, signal, name) {
  const game = await gameNamed(name);
  const id = `tutorial-${name}`;
  const follow = (/** @type {TutorialInput} */ input) =>
    /** @type {Promise<TutorialStep>} */ (post(`/games/${name}/tutorial`, undefined, input));
  /** @type {Required<TutorialInput>} */
  let progress = { moves: [], commands: [] };
  const earlier = preserve(id, () => progress);
  // A board may have kept a draft or notes from the last time.
  if (earlier) progress = earlier;
  else forgetAllAbout([id]);
  const [first, mount] = await Promise.all([
    follow(progress),
    loadBoard(game),
    loadStyleSheet(fileUrl("pages/tutorial/tutorial.css"), _("The board could not be loaded.")),
  ]);
  if (signal.aborted) return;
  stopOffering(game);

  const board = boardHost(game, mount, send, signal);
  const mark = marker(board.element, signal);
  const guide = guideCard(game, signal);
  const news = html("div", { class: "latest", "aria-live": "polite" });
  let isSending = false;
  let told = "";

  /** @type {import("../../types.js").Send} */
  async function send(text, { draft = false } = {}) {
    if (isSending) return false;
    isSending = true;
    const { moves, commands } = progress;
    try {
      const step = await follow(
        draft ? { moves, commands: [...commands, text] } : { moves: [...moves, text] },
      );
      await show(step, step.moves.length > moves.length);
      return true;
    } catch (error) {
      guide.advise(causeOf(error));
      mark.reveal();
      return false;
    } finally {
      isSending = false;
    }
  }

  /**
   * @param {TutorialStep} step
   * @param {boolean} hasMoved Whether to play the move and its replies, or show only their outcome.
   */
  async function show(step, hasMoved) {
    const { moves, commands, draft } = step;
    progress = { moves, commands };
    guide.advise("");
    if (hasMoved) {
      mark.set([]);
      news.replaceChildren();
    }
    for (const [at, position] of step.positions.slice(hasMoved ? 0 : -1).entries()) {
      if (at && !prefersReducedMotion()) await pause(BETWEEN_MOVES_MS);
      if (signal.aborted) return;
      const { step: number, result } = position;
      const table = { ...tableOf(position, id), step: number, turn: moves.length, result, draft };
      tell(joinSentences(position.news));
      const drawn = board.draw(table);
      const cue = board.takeCue();
      if (hasMoved) playCue(isCue(cue) ? cue : "move");
      await drawn;
    }
    if (hasMoved && moves.length === step.steps) playCue("win");
    guide.draw(step);
    mark.set(step.marks);
    main.dataset.done = String(moves.length);
  }

  /** @param {string} latest While a secret move waits for the other, it repeats the last round's. */
  function tell(latest) {
    if (latest !== told) news.append(html("p", {}, latest));
    told = latest;
  }

  setScreen(main, "tutorial-page");
  setTitle(_("A guided minute"), game.title);
  main.append(html("h1", {}, game.title), guide.element, board.element, news);
  await show(first, false);
}

/**
 * The coach's words, with Skip until the end, and then the way to a real game.
 * @param {Game} game
 * @param {AbortSignal} signal
 */
function guideCard(game, signal) {
  /** @type {string} */
  const from = history.state?.from ?? "/";
  const goBack = () => go(from, { replace: true });
  const count = html("h2");
  const text = html("p", { id: "guide-text", "aria-live": "polite" });
  const advice = html("p", { class: "second-try", role: "alert" });
  const skip = button(null, _("Skip"), { class: "quiet", onclick: goBack });
  const play = button("play", _("Play a real game"), {
    class: "primary",
    hidden: true,
    "aria-describedby": text.id,
    onclick: oneAtATime(playForReal),
  });
  const header = html("header", {}, count, skip);
  const element = html("section", { class: "guide panel" }, header, text, advice, play);

  async function playForReal() {
    if (from.startsWith("/play/")) return goBack();
    const choices = lastChoices(game);
    if (choices.opponent === ONLINE) return showSetup(game);
    try {
      const table = await openTable(game, choices, lastNames());
      if (!signal.aborted) go(`/play/${table}`, { replace: true });
    } catch (error) {
      const cause = causeOf(error);
      if (!signal.aborted) showSetup(game, { cause });
    }
  }

  return {
    element,

    /** @param {string} words Why a move was not made. */
    advise: (words) => advice.replaceChildren(words),

    /** @param {TutorialStep} step */
    draw({ moves, steps, text: words }) {
      const isOver = moves.length === steps;
      const place = { number: moves.length + 1, count: steps };
      count.textContent = isOver ? _("Well done!") : _("Step {number} of {count}", place);
      if (text.textContent !== words) text.textContent = words;
      element.style.setProperty("--done", String(moves.length / steps));
      element.classList.toggle("finished", isOver);
      [skip.hidden, play.hidden] = [isOver, !isOver];
      if (!isOver) return;
      play.focus({ preventScroll: true });
      scrollTo(0, 0);
    },
  };
}

/** @param {number} ms */
function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
