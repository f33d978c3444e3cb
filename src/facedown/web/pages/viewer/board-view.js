// Shows a film's tables on the game's own board.

import { html } from "../../dom.js";
import { _ } from "../../language.js";

/** @import {Mount, Send, Table, Update} from "../../types.js" */

/**
 * A board that is still animating is replaced, so that scrubbing never waits for it.
 * @param {string} game
 * @param {Mount} mount
 * @param {AbortSignal} signal
 * @param {string} [label] Tells it from another board on the page.
 */
export function boardView(game, mount, signal, label = _("Board")) {
  const element = html("section", { class: "board-host", tabindex: -1, "aria-label": label });
  /** @type {Update | null} */
  let idle = null;
  let mounted = new AbortController();
  signal.addEventListener("abort", () => mounted.abort());

  /** @param {Send} [send] */
  function mountAfresh(send) {
    mounted.abort();
    mounted = new AbortController();
    const root = html("div", { class: `board board-${game}` });
    element.replaceChildren(root);
    element.classList.toggle("playable", !!send);
    return mount(root, send ?? (async () => false), mounted.signal);
  }

  /** @param {Table} table */
  async function draw(table) {
    const update = idle ?? mountAfresh();
    const { signal: replaced } = mounted;
    idle = null;
    await update(table);
    if (!replaced.aborted) idle = update;
  }

  /**
   * Mounts a board that accepts a move, until the next table is drawn.
   * @param {Table} table
   * @param {Send} send
   */
  async function makePlayable(table, send) {
    idle = null;
    await mountAfresh(send)(table);
    element.focus({ preventScroll: true });
    element.scrollIntoView({ block: "nearest" });
  }

  return { element, draw, makePlayable };
}
