// Replays of a bot's losses, with its log and the coach's grade beside each of its moves.

import { gradeBadge, verdictOf } from "../coach/verdict.js";
import { html, isDisabled, setAria } from "../dom.js";
import { _ } from "../language.js";
import { boardView } from "../pages/viewer/board-view.js";
import { caption } from "../pages/viewer/caption.js";
import { playbackControls } from "../pages/viewer/controls.js";
import { tableAt, trackOf } from "../pages/viewer/film.js";
import { moveList } from "../pages/viewer/moves.js";
import { perspectiveSwitch } from "../pages/viewer/perspective.js";
import { button } from "../shell/controls.js";
import { chooser, logOf } from "./parts.js";

/** @import {Judged} from "../coach/types.js" */
/** @import {Film, Perspective} from "../pages/viewer/film.js" */
/** @import {Mount} from "../types.js" */

/**
 * @typedef {object} LostGame
 * @property {number} number
 * @property {0 | 1} seat
 * @property {Film} film
 * @property {Judged[]} faults The bot's moves that lost something.
 * @property {number[]} best The steps of those that lost nothing.
 * @property {Record<number, string>} logs By step.
 */

const MISTAKES = ["inaccuracy", "mistake", "blunder"];

/**
 * @param {LostGame[]} games
 * @param {Mount} mount
 */
export function lostGames(games, mount) {
  /** @param {LostGame} game */
  const label = ({ number, seat, film }) => [
    html("b", {}, _("Game {number}", { number })),
    html("small", {}, _("Against {name}", { name: film.players[1 - seat] })),
    isForfeit(film) && html("small", { class: "forfeited" }, _("Forfeited")),
  ];
  return chooser(games, label, (game, stage, signal) => replay(game, mount, stage, signal));
}

/** @param {Film} film */
function isForfeit(film) {
  return trackOf(film, null).frames.at(-1)?.ending?.how === "forfeit";
}

/**
 * @param {LostGame} game
 * @param {Mount} mount
 * @param {HTMLElement} stage
 * @param {AbortSignal} signal
 */
function replay(game, mount, stage, signal) {
  const { film, logs } = game;
  const verdicts = verdictsOf(game);
  const mistakes = game.faults.filter(({ grade }) => MISTAKES.includes(grade ?? ""));
  const last = trackOf(film, null).frames.length - 1;
  /** @type {Perspective} */
  let perspective = game.seat;
  let step = 0;

  const board = boardView(film.game.name, mount, signal);
  const words = caption(film);
  const controls = playbackControls(last, seek, signal, stage);
  const moves = moveList(film.players, pick, (at) => {
    const verdict = verdicts.get(at);
    return [verdict && gradeBadge(verdict), logs[at] && html("samp", {}, logs[at].slice(0, 80))];
  });
  const perspectives = perspectiveSwitch(film.players, (chosen) => {
    perspective = chosen;
    seek(step);
  });
  const details = { role: "group", tabindex: 0, "aria-label": _("Move") };
  const card = html("div", { class: "panel box move-card", ...details });
  const next = button("warning", _("Next mistake"), { hidden: !mistakes.length, onclick: skip });

  function skip() {
    if (!isDisabled(next)) pick(mistakes.find((move) => move.step > step)?.step ?? step);
  }

  /** @param {number} target */
  function pick(target) {
    controls.stop();
    return seek(target);
  }

  function drawCard() {
    const [verdict, log] = [verdicts.get(step), logOf(logs[step])];
    const hint = html("p", { class: "aside" }, _("Pick one of the bot's moves to see more."));
    const title = _("Move {step}", { step });
    card.replaceChildren(verdict ? verdictOf(verdict, title) : log ? "" : hint, log);
  }

  /** @param {number} target */
  async function seek(target) {
    const table = tableAt(film, perspective, (step = target));
    perspectives.draw(perspective);
    controls.draw(step);
    words.draw(table);
    drawCard();
    moves.draw(trackOf(film, perspective).frames, step);
    setAria(next, { disabled: !mistakes.some((move) => move.step > step) });
    await board.draw(table);
    if (table.step === step) stage.dataset.step = String(step);
  }

  card.hidden = !verdicts.size && !Object.keys(logs).length;
  stage.className = "viewer";
  stage.replaceChildren(
    perspectives.element,
    html("div", { class: "screen" }, controls.element, words.element, board.element),
    html("div", { class: "tabs" }, next),
    html("div", { class: "pane" }, card, moves.element),
  );
  seek(isForfeit(film) ? last : 0);
}

/**
 * Of a best move only the step is stored, which keeps the feedback small.
 * @param {LostGame} game
 */
function verdictsOf({ film, seat, faults, best }) {
  const { frames } = trackOf(film, seat);
  const flawless = { grade: "best", grade_text: _("Best move"), loss: null };
  const praised = best.map((step) => ({ ...flawless, step, said: frames[step].said }));
  const all = /** @type {Judged[]} */ ([...faults, ...praised]);
  return new Map(all.map((move) => [move.step, move]));
}
