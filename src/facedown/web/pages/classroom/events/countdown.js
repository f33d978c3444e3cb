// An event's time left. The server says how many seconds remain, so the device's clock, which may
// be wrong, plays no part.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { setText } from "../connection.js";

/** @import {LiveEvent} from "../../../api-docs/schemas.js" */

const TICK_MS = 250;
const LOW_SECONDS = 60;
// Replies are late by different amounts. Following each would make the digits stutter.
const TOLERANCE_MS = 1000;

/** @param {AbortSignal} signal */
export function countdown(signal) {
  const element = html("span", { class: "countdown", role: "timer", "aria-label": _("Time left") });
  // Screen readers do not announce a timer, so the start of the last minute is announced.
  const warning = html("p", { class: "visually-hidden", role: "status" });
  let deadline = -Infinity;

  function tick() {
    if (element.hidden) return;
    const seconds = Math.max(0, Math.ceil((deadline - performance.now()) / 1000));
    setText(element, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
    element.classList.toggle("low", seconds <= LOW_SECONDS);
    if (seconds === LOW_SECONDS) setText(warning, _("One minute left."));
  }

  element.hidden = true;
  const ticking = setInterval(tick, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(ticking));

  return {
    element,
    warning,

    /** @param {LiveEvent} event Just received. */
    set({ phase, left }) {
      const reported = performance.now() + 1000 * left;
      if (Math.abs(reported - deadline) > TOLERANCE_MS) deadline = reported;
      element.hidden = phase === "finished";
      tick();
    },
  };
}
