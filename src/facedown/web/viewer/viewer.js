// The replay viewer. It asks the server for nothing, so a saved replay runs it as it is.

import { html } from "../dom.js";
import { radioField } from "../home/fields.js";
import { createInspector } from "../inspector/inspector.js";
import { _ } from "../language.js";
import { button } from "../shell/controls.js";
import { setTitle } from "../shell/masthead.js";
import { caption } from "./caption.js";
import { reelOf, tableAt } from "./film.js";
import { moveList } from "./moves.js";
import { transport } from "./transport.js";

/** @import {Mount, Table, Update} from "../types.js" */
/** @import {Angle, Film} from "./film.js" */

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 * @param {object} parts
 * @param {Film} parts.film
 * @param {Mount} parts.mount
 * @param {(file: string) => Promise<string>} parts.picture The text of one of the game's diagrams.
 * @param {(table: Table) => void} [parts.playOn] Absent where there is no server to play at.
 */
export async function showViewer(main, signal, { film, mount, picture, playOn }) {
  const { game, players } = film;
  /** @type {Angle} */
  let angle = null;
  let step = 0;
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
  const angles = radioField("angle", _("Watch as"), [
    ...players.map((label, seat) => ({ name: String(seat), label })),
    { name: "null", label: _("All revealed") },
  ]);
  angles.write(angle);
  angles.element.addEventListener("change", () => {
    angle = JSON.parse(angles.read() ?? "null");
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
    angles.element,
    html("div", { class: "screen" }, controls.element, words.element, board.element),
    html("div", { class: "tabs" }, ...panes.keys(), resume),
    html("div", { class: "pane" }, ...panes.values()),
  );
  open(moves.element);
  await seek(0);
}

/**
 * Where a move is in the log. Its luck and the next player's thinking follow under its number.
 * @param {{move: number}[]} log
 * @param {number} step
 */
function placeOf(log, step) {
  return log.findIndex(({ move }) => move >= step);
}

/**
 * The board. One that is still animating is replaced, so that scrubbing never waits for it.
 * @param {string} game
 * @param {Mount} mount
 * @param {AbortSignal} signal
 */
function projector(game, mount, signal) {
  const element = html("section", { class: "stand", "aria-label": _("Board") });
  /** @type {Update | null} */
  let idle = null;
  let mounted = new AbortController();
  signal.addEventListener("abort", () => mounted.abort());

  function mountAfresh() {
    mounted.abort();
    mounted = new AbortController();
    const root = html("div", { class: `board board-${game}` });
    element.replaceChildren(root);
    return mount(root, async () => false, mounted.signal);
  }

  /** @param {Table} table */
  async function draw(table) {
    const update = idle ?? mountAfresh();
    const { signal: replaced } = mounted;
    idle = null;
    await update(table);
    if (!replaced.aborted) idle = update;
  }

  return { element, draw };
}
