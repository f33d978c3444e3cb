// The replay viewer. It asks the server for nothing, so a saved replay runs it as it is.

import { html } from "../dom.js";
import { createInspector } from "../inspector/inspector.js";
import { _ } from "../language.js";
import { button } from "../shell/controls.js";
import { setTitle } from "../shell/masthead.js";
import { angleSwitch } from "./angles.js";
import { caption } from "./caption.js";
import { reelOf, tableAt } from "./film.js";
import { moveList } from "./moves.js";
import { projector } from "./projector.js";
import { transport } from "./transport.js";

/** @import {Mount, Table} from "../types.js" */
/** @import {Angle, Film} from "./film.js" */

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 * @param {object} parts
 * @param {Film} parts.film
 * @param {Mount} parts.mount
 * @param {(file: string) => Promise<string>} parts.picture The text of one of the game's diagrams.
 * @param {(table: Table) => void} [parts.playOn] Absent where there is no server to play at.
 * @param {{angle: Angle, step: number}} [parts.start]
 */
export async function showViewer(main, signal, { film, mount, picture, playOn, start }) {
  const { game, players } = film;
  let { angle, step } = start ?? { angle: null, step: 0 };
  /** @type {number | null} A step of the log, when the reader has picked one within a move. */
  let picked = null;

  const board = projector(game.name, mount, signal);
  const words = caption(film);
  const controls = transport(reelOf(film, angle).frames.length - 1, seek, signal);
  const moves = moveList(players, pick);
  const inspector = createInspector({
    automata: film.automata,
    picture,
    onSeek: (index) => pick(reelOf(film, angle).log[index].move, index),
  });
  const automata = html("div", { class: "automata" }, inspector.element);
  const angles = angleSwitch(players, angle, (chosen) => {
    angle = chosen;
    seek(step);
  });
  const panes = new Map([paneFor(_("Moves"), moves.element), paneFor(_("Automata"), automata)]);
  const resume = button("play", _("Play on from here"), { class: "play-on", hidden: !playOn });
  resume.addEventListener("click", () => {
    controls.stop();
    if (resume.ariaDisabled !== "true") playOn?.(tableAt(film, angle, step));
  });

  /**
   * @param {string} label
   * @param {HTMLElement} pane
   * @returns {[tab: HTMLElement, pane: HTMLElement]}
   */
  function paneFor(label, pane) {
    return [button(null, label, { onclick: () => open(pane) }), pane];
  }

  /** @param {HTMLElement} wanted */
  function open(wanted) {
    for (const [tab, pane] of panes) {
      pane.hidden = pane !== wanted;
      tab.ariaPressed = String(pane === wanted);
    }
    main.classList.toggle("inspecting", wanted === automata);
    drawPane();
  }

  function drawPane() {
    const { frames, log } = reelOf(film, angle);
    if (automata.hidden) moves.draw(frames, step);
    else inspector.show(log, picked ?? placeOf(log, step));
  }

  /**
   * @param {number} target
   * @param {number} [index]
   */
  function pick(target, index) {
    controls.stop();
    seek(target, index);
  }

  /**
   * @param {number} target
   * @param {number} [index]
   */
  async function seek(target, index) {
    [step, picked] = [target, index ?? null];
    const table = tableAt(film, angle, step);
    controls.draw(step);
    words.draw(table);
    resume.ariaDisabled = String(!!table.result);
    drawPane();
    await board.draw(table);
    main.dataset.step = String(step);
  }

  const against = _("{first} against {second}", { first: players[0], second: players[1] });
  setTitle(against, game.title);
  main.className = "viewer";
  main.replaceChildren(
    html(
      "hgroup",
      {},
      html("h1", {}, game.title),
      html("p", {}, against, game.variant && ` · ${game.variant}`),
    ),
    angles,
    html("div", { class: "screen" }, controls.element, words.element, board.element),
    html("div", { class: "tabs" }, resume, ...panes.keys()),
    html("div", { class: "pane" }, ...panes.values()),
  );
  open(moves.element);
  await seek(step);
}

/**
 * Where a move is in the log. Its luck and the next player's thinking follow under its number.
 * @param {{move: number}[]} log
 * @param {number} step
 */
function placeOf(log, step) {
  return log.findIndex(({ move }) => move >= step);
}
