// Loads a game's board module, and mounts it in the table page.

import { html } from "../../dom.js";
import { _ } from "../../language.js";
import { boardFile } from "../../lib/games.js";

/** @import {Game} from "../../lib/games.js" */
/** @import {Mount, Send, Table, Update} from "../../types.js" */

/** @type {Map<string, Promise<unknown>>} */
const styleSheets = new Map();

/**
 * @param {Game} game
 * @returns {Promise<Mount>}
 */
export async function loadBoard(game) {
  const [board] = await Promise.all([
    import(boardFile(game, "board.js")),
    loadStyleSheet(boardFile(game, "board.css")),
  ]);
  return board.mount;
}

/** @param {string} href */
function loadStyleSheet(href) {
  const loaded =
    styleSheets.get(href) ??
    new Promise((onload, fail) => {
      const onerror = () => fail(new Error(_("The board could not be loaded.")));
      document.head.append(html("link", { rel: "stylesheet", href, onload, onerror }));
    });
  styleSheets.set(href, loaded);
  return loaded;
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
