// Loads a game's board module, and mounts it in the table page.

import { html } from "../../dom.js";
import { _ } from "../../language.js";
import { fileUrl } from "../../lib/files.js";
import { loadStyleSheet } from "../../lib/stylesheets.js";

/** @import {Game} from "../../lib/games.js" */
/** @import {Mount, Send, Table, Update} from "../../types.js" */

/**
 * @param {Game} game
 * @returns {Promise<Mount>}
 */
export async function loadBoard({ board: { script, style } }) {
  const [board] = await Promise.all([
    import(fileUrl(script)),
    style && loadStyleSheet(fileUrl(style), _("The board could not be loaded.")),
  ]);
  return board.mount;
}

/**
 * The element that holds the board. It mounts the board at the first draw, and `clear` removes it.
 * @param {Game} game
 * @param {Mount} mount
 * @param {Send} send
 * @param {AbortSignal} signal
 */
export function boardHost(game, mount, send, signal) {
  const element = html("section", { class: "board-host", tabindex: -1, "aria-label": _("Board") });
  /** @type {Update | null} */
  let update = null;
  let mounted = new AbortController();
  signal.addEventListener("abort", () => mounted.abort());

  return {
    element,

    /** @param {Table} table */
    async draw(table) {
      if (!update) {
        const root = html("div", { class: `board board-${game.name}` });
        element.replaceChildren(root);
        mounted = new AbortController();
        update = mount(root, send, mounted.signal);
      }
      await update(table);
    },

    /** The sound that the board has named for the table that it is drawing. */
    takeCue() {
      const cue = element.firstElementChild?.getAttribute("data-cue");
      element.firstElementChild?.removeAttribute("data-cue");
      return cue ?? undefined;
    },

    clear() {
      mounted.abort();
      update = null;
      element.replaceChildren();
    },
  };
}
