// The replay viewer. It makes no requests, so a saved replay can run the same code.

import { html, isDisabled, setAria } from "../../dom.js";
import { createInspector } from "../../inspector/inspector.js";
import { _ } from "../../language.js";
import { button } from "../../shell/controls.js";
import { setScreen, setTitle } from "../../shell/header.js";
import { preserve } from "../../shell/preserved-state.js";
import { withNames } from "../table/names.js";
import { boardView } from "./board-view.js";
import { caption } from "./caption.js";
import { playbackControls } from "./controls.js";
import { tableAt, trackOf } from "./film.js";
import { moveList } from "./moves.js";
import { perspectiveSwitch } from "./perspective.js";

/** @import {Mount, Send, Table} from "../../types.js" */
/** @import {Perspective, Film} from "./film.js" */

/**
 * The part of the viewer that the review pane controls.
 * @typedef {object} ViewerHandle
 * @property {Film} film
 * @property {HTMLElement} host The element that holds the board.
 * @property {(perspective: Perspective, step: number) => Promise<void>} show
 * @property {(table: Table, send: Send) => Promise<void>} makePlayable Makes the board playable.
 */

/**
 * @typedef {object} Coaching
 * @property {HTMLElement} element
 * @property {(perspective: Perspective, step: number) => void} follow Called after each draw.
 * @property {() => void} close
 */

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 * @param {object} parts
 * @param {Film} parts.film
 * @param {Mount} parts.mount
 * @param {(file: string) => Promise<string>} parts.picture The text of one of the game's diagrams.
 * @param {(table: Table) => void} [parts.playOn] Absent where there is no server to play at.
 * @param {(table: Table) => void} [parts.useInClass] Only for a teacher.
 * @param {(viewer: ViewerHandle) => Coaching} [parts.coach] Also absent without a server.
 * @param {boolean[]} [parts.guests] By seat. A record alone does not say.
 * @param {boolean} [parts.reviewing] Whether to open at the coach's pane.
 * @param {{perspective: Perspective, step: number}} [parts.start]
 */
export async function showViewer(main, signal, parts) {
  const { film, mount, picture, playOn, useInClass, coach, guests, reviewing, start } = parts;
  const { game, players } = film;
  /** @returns {{perspective: Perspective, step: number, pane: number}} */
  const place = () => ({
    perspective,
    step,
    pane: [...panes.values()].findIndex((one) => !one.hidden),
  });
  const preserved = preserve("viewer", place);
  let { perspective, step } = preserved ?? start ?? { perspective: null, step: 0 };
  /** @type {number | null} A step of the log, when the reader has picked one within a move. */
  let picked = null;

  const board = boardView(game.name, mount, signal);
  const words = caption(film);
  const controls = playbackControls(trackOf(film, perspective).frames.length - 1, seek, signal);
  const moves = moveList(players, pick);
  const inspector = createInspector({
    automata: film.automata,
    picture,
    onSeek: (index) => pick(trackOf(film, perspective).log[index].move, index),
  });
  const automata = html("div", { class: "automata" }, inspector.element);
  const perspectives = perspectiveSwitch(players, (chosen) => {
    perspective = chosen;
    seek(step);
  });
  const review = coach?.({
    film,
    host: board.element,
    show(chosen, target) {
      perspective = chosen;
      return pick(target);
    },
    makePlayable(table, send) {
      words.draw(table);
      return board.makePlayable(table, send);
    },
  });
  const panes = new Map([
    paneFor(_("Moves"), moves.element),
    ...(review ? [paneFor(_("Review"), review.element)] : []),
    paneFor(_("Automata"), automata),
  ]);
  const actions = [
    positionButton("play", _("Play on from here"), "play-on", playOn),
    positionButton("people", _("Use in class"), "use-in-class", useInClass),
  ];

  /**
   * @param {import("../../shell/controls.js").Icon} icon
   * @param {string} label
   * @param {string} name Its class.
   * @param {(table: Table) => void} [action] It gets the position shown.
   */
  function positionButton(icon, label, name, action) {
    const control = button(icon, label, { class: name, hidden: !action });
    control.addEventListener("click", () => {
      controls.stop();
      if (!isDisabled(control)) action?.(tableAt(film, perspective, step));
    });
    return control;
  }

  /**
   * @param {string} label
   * @param {HTMLElement} pane
   * @returns {[tab: HTMLElement, pane: HTMLElement]}
   */
  function paneFor(label, pane) {
    const tab = button(null, label, {});
    // On a phone, the review moves the tabs above the board.
    tab.addEventListener("click", () => {
      open(pane);
      tab.scrollIntoView({ block: "nearest" });
    });
    return [tab, pane];
  }

  /** @param {HTMLElement} wanted */
  function open(wanted) {
    review?.close();
    for (const [tab, pane] of panes) {
      pane.hidden = pane !== wanted;
      setAria(tab, { pressed: pane === wanted });
    }
    main.classList.toggle("inspecting", wanted === automata);
    main.classList.toggle("reviewing", wanted === review?.element);
    return seek(step, picked ?? undefined);
  }

  function drawPane() {
    const { frames, log } = trackOf(film, perspective);
    if (!moves.element.hidden) moves.draw(frames, step);
    if (!automata.hidden) inspector.show(log, picked ?? placeOf(log, step));
  }

  /**
   * @param {number} target
   * @param {number} [index]
   */
  function pick(target, index) {
    controls.stop();
    return seek(target, index);
  }

  /**
   * @param {number} target
   * @param {number} [index]
   */
  async function seek(target, index) {
    [step, picked] = [target, index ?? null];
    const table = tableAt(film, perspective, step);
    perspectives.draw(perspective);
    controls.draw(step);
    words.draw(table);
    for (const control of actions) setAria(control, { disabled: !!table.result });
    drawPane();
    await board.draw(table);
    if (table.step !== step || table.seat !== perspective) return;
    if (review && !review.element.hidden) review.follow(perspective, step);
    main.dataset.step = String(step);
  }

  /** @param {Record<string, string>} names */
  const against = (names) => _("{first} against {second}", names);
  const [first, second] = players.map((name, at) => ({ name, agent: null, guest: !!guests?.[at] }));
  setTitle(against({ first: first.name, second: second.name }), game.title);
  setScreen(main, "viewer");
  main.replaceChildren(
    html(
      "hgroup",
      {},
      html("h1", {}, game.title),
      html("p", {}, withNames(against, { first, second }), game.variant && ` · ${game.variant}`),
    ),
    perspectives.element,
    html("div", { class: "screen" }, controls.element, words.element, board.element),
    html("div", { class: "tabs" }, ...actions, ...panes.keys()),
    html("div", { class: "pane" }, ...panes.values()),
  );
  const usual = reviewing && review ? review.element : moves.element;
  await open(preserved ? [...panes.values()][preserved.pane] : usual);
}

/**
 * The index of a move in the log. The chance events and agent steps after it have the same number.
 * @param {{move: number}[]} log
 * @param {number} step
 */
function placeOf(log, step) {
  return log.findIndex(({ move }) => move >= step);
}
