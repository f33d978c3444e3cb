// Sea Battle has two scenes: placing the fleet, for as long as there is a draft, and the battle.

import { takeIdleFocus } from "../focus.js";
import { battle } from "./battle.js";
import { forgetDraft } from "./draft-sync.js";
import { placing } from "./placing.js";

/** @import {Mount} from "../../types.js" */

/** @type {Mount} */
export function mount(root, send, signal) {
  /** @type {ReturnType<typeof battle> | null} */
  let scene = null;
  let showing = "";
  let listeners = new AbortController();
  signal.addEventListener("abort", () => listeners.abort());

  return async (table) => {
    const wanted = `${table.id} ${table.seat} ${table.draft ? "placing" : "battle"}`;
    const { last } = table.view;
    root.dataset.cue = last && last.answer !== "miss" ? "strike" : "move";
    if (scene && wanted === showing) return scene.update(table);

    if (!scene) takeIdleFocus(root, table);
    const hadFocus = root.contains(document.activeElement);
    listeners.abort();
    listeners = new AbortController();
    const isConfirmed = showing === `${table.id} ${table.seat} placing`;
    showing = wanted;
    scene = table.draft ? placing(root, table, send, listeners.signal) : battle(table, send);
    const placed = table.result || table.view.fleets[table.seat ?? 0].placed;
    if (placed && !table.replay) forgetDraft(table);
    root.replaceChildren(scene.element);
    const drawn = scene.update(table);
    // On a phone the page was scrolled down to the dock, which hides the top of the grid.
    if (isConfirmed) scrollTo(0, 0);
    if (hadFocus) scene.focus();
    await drawn;
  };
}
