// The place where a game's own board shows a film.

import { html } from "../dom.js";
import { _ } from "../language.js";

/** @import {Mount, Table, Update} from "../types.js" */

/**
 * A board that is still animating is replaced, so that scrubbing never waits for it.
 * @param {string} game
 * @param {Mount} mount
 * @param {AbortSignal} signal
 */
export function projector(game, mount, signal) {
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
