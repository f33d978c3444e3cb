// The move clock. The server keeps the time, and this counts down between its updates.

import { html } from "../../dom.js";
import { _, ngettext } from "../../language.js";
import { icon } from "../../shell/controls.js";
import { isToMove } from "./playback.js";

/** @import {Table} from "../../types.js" */

const TICK_MS = 250;
const LOW_SECONDS = 10;

/** @param {AbortSignal} signal */
export function moveClock(signal) {
  const digits = html("span");
  const hurry = html("small");
  // Screen readers do not announce a timer, so a separate warning is announced once a move.
  const face = { id: "clock", role: "timer", hidden: true, "aria-label": _("Time left") };
  const element = html("p", face, icon("clock"), digits, hurry);
  const warning = html("p", { id: "clock-warning", class: "visually-hidden", role: "status" });
  let ticking = 0;

  const stop = () => clearInterval(ticking);
  signal.addEventListener("abort", stop);

  return {
    element,
    warning,
    stop,

    /** @param {Table} table A table that has just arrived. */
    set(table) {
      stop();
      const left = table.clock?.left ?? null;
      // A clock that is paused in mid-game stays visible.
      element.hidden = left === null && (element.hidden || !table.to_move.length);
      if (left === null) return;
      const deadline = performance.now() + 1000 * left;

      function tick() {
        const seconds = Math.max(0, Math.ceil((deadline - performance.now()) / 1000));
        const low = seconds <= LOW_SECONDS && isToMove(table);
        digits.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
        hurry.textContent = low ? _("Hurry!") : "";
        element.classList.toggle("low", low);
        const words = ngettext("{count} second left", "{count} seconds left", seconds);
        if (low) warning.textContent ||= words;
        else warning.replaceChildren();
      }

      tick();
      ticking = setInterval(tick, TICK_MS);
    },
  };
}
