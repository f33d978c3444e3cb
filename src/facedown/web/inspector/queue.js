// The live inspector's controls, and the events that wait while it is paused.

import { html, setAria } from "../dom.js";
import { _, ngettext } from "../language.js";
import { button, icon } from "../shell/controls.js";

/** @import {Pacer} from "./pacer.js" */

/** @param {Record<"pause" | "step", () => void>} actions */
export function queueBar(actions) {
  const [picture, label] = [html("span"), html("span")];
  const pause = button(null, "", { id: "pause", onclick: actions.pause });
  pause.append(picture, label);
  const step = button("forward", _("Step"), {
    id: "step",
    class: "primary",
    onclick: actions.step,
  });
  const status = html("p", { id: "inspector-status", role: "status" });
  const queue = html("ol", { id: "queue", tabindex: 0, "aria-label": _("Events in the queue") });

  return {
    element: html("div", { class: "queue-bar" }, pause, step, status, queue),

    /**
     * @param {Pacer} pacer
     * @param {string} [notice] Shown instead of the queue's length.
     */
    draw({ paused, waiting, holdsScreen, canStep }, notice) {
      const titles = paused ? waiting.map(({ title }) => title) : [];
      const words = notice ?? (paused ? whatWaits(titles.length, holdsScreen) : running());
      // Writing the same words again would make a screen reader repeat them.
      if (status.textContent !== words) status.textContent = words;
      if (pause.value !== String(paused)) {
        pause.value = String(paused);
        picture.replaceChildren(icon(paused ? "play" : "pause"));
        label.textContent = paused ? _("Resume") : _("Pause");
      }
      setAria(step, { disabled: !canStep });
      queue.replaceChildren(...titles.map((title) => html("li", {}, title)));
      queue.hidden = !titles.length;
    },
  };
}

const running = () => _("Secrets stay hidden until the game ends.");

/**
 * @param {number} count
 * @param {boolean} holdsScreen
 */
function whatWaits(count, holdsScreen) {
  if (count) return ngettext("Paused. {count} event waits:", "Paused. {count} events wait:", count);
  if (holdsScreen) return _("Paused. The next step passes the screen on.");
  return _("Paused. Move, then step.");
}
