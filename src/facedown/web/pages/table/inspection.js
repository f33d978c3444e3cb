// The inspector's button and panel on the table page. While it is closed, it fetches nothing.

import { html, setAria } from "../../dom.js";
import { liveInspector } from "../../inspector/live.js";
import { _ } from "../../language.js";
import { causeOf } from "../../lib/api.js";
import { recall, remember } from "../../lib/storage.js";
import { button } from "../../shell/controls.js";

/** @import {LiveInspector} from "../../inspector/live.js" */
/** @import {Game} from "../../lib/games.js" */
/** @import {Table} from "../../types.js" */

const IS_OPEN = "inspector.open";

/** @param {Game} game */
export function inspection(game) {
  /** @type {Promise<LiveInspector> | null} */
  let loading = null;
  /** @type {LiveInspector | null} Null while it is closed. */
  let live = null;
  /** @type {{table: Table, token: string} | null} What the board shows, and to whom. */
  let shown = null;

  const element = html("aside", { id: "inspector", hidden: true, "aria-label": _("Inspector") });
  const toggle = button("eye", _("Inspector"), {
    "aria-expanded": false,
    "aria-controls": "inspector",
    async onclick() {
      remember(IS_OPEN, !!element.hidden);
      await (element.hidden ? open() : close());
      // On a phone it opens below the board, out of sight.
      if (live) element.scrollIntoView({ block: "start" });
    },
  });

  /** @param {boolean} isOpen */
  function setOpen(isOpen) {
    element.hidden = !isOpen;
    setAria(toggle, { expanded: isOpen });
    document.documentElement.classList.toggle("inspector-open", isOpen);
  }

  async function open() {
    setOpen(true);
    try {
      const loaded = await (loading ??= liveInspector(game.name));
      if (element.hidden) return;
      live = loaded;
      element.replaceChildren(live.element);
      live.follow(shown);
    } catch (error) {
      loading = null;
      element.replaceChildren(html("p", { class: "refusal", role: "alert" }, causeOf(error)));
    }
  }

  function close() {
    setOpen(false);
    live?.resume();
    live?.follow(null);
    live = null;
  }

  if (recall(IS_OPEN, false)) open();
  else setOpen(false);

  return {
    element,
    toggle,
    refresh: () => live?.refresh(),
    resume: () => live?.resume(),
    holdsBoard: () => !!live?.holdsBoard(),
    hold: (/** @type {number | null} */ move) => live?.hold(move),

    /** @param {typeof shown} latest */
    follow(latest) {
      shown = latest;
      live?.follow(shown);
    },
  };
}
