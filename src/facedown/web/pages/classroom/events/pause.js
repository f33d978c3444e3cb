// The button with which a student takes a break from an event, and comes back.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { causeOf, request } from "../../../lib/api.js";
import { button, icon, oneAtATime } from "../../../shell/controls.js";

/** @import {LiveEvent} from "../../../api-docs/schemas.js" */
/** @import {EventNews} from "./news.js" */

// The button changes its meaning when pressed, so the second half of a double tap would undo it.
const DOUBLE_TAP_MS = 500;

/** @param {{path: string, token: string}} schoolClass */
export function pauseButton({ path, token }) {
  const element = button(null, "", { hidden: true, onclick: oneAtATime(toggle) });
  const refusal = html("p", { class: "refusal", role: "alert" });
  let eventId = "";
  /** @type {boolean | undefined} */
  let isPaused;

  async function toggle() {
    const wait = new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS));
    const address = `${path}/events/${eventId}/pause`;
    const sent = request(address, token, { paused: !isPaused }, { method: "PUT" });
    refusal.textContent = await sent.then(() => "", causeOf);
    await wait;
  }

  return {
    element,
    refusal,

    /**
     * @param {LiveEvent} event
     * @param {EventNews["me"]} me
     */
    draw({ id, phase, kind }, me) {
      eventId = id;
      const paused = !!me?.paused;
      element.hidden = phase !== "running" || (kind === "shared" && !paused);
      if (paused === isPaused) return;
      isPaused = paused;
      element.classList.toggle("primary", paused);
      const label = html("span", {}, paused ? _("I am back") : _("Take a break"));
      element.replaceChildren(icon(paused ? "play" : "pause"), label);
    },
  };
}
