// The buttons, the slider and the keys that move through a film, and autoplay.

import { html, setAria } from "../../dom.js";
import { _ } from "../../language.js";
import { button, icon } from "../../shell/controls.js";

const PAUSE_MS = 900;
const LEAP = 10;

/**
 * @param {number} last The number of moves.
 * @param {(step: number) => Promise<void>} seek Settles when the board has drawn the step.
 * @param {AbortSignal} signal
 * @param {GlobalEventHandlers} [scope] Where its keys work.
 */
export function playbackControls(last, seek, signal, scope = document) {
  let step = 0;
  /** @type {AbortController | null} */
  let playing = null;

  /**
   * @param {import("../../shell/controls.js").Icon} picture
   * @param {string} label
   * @param {() => number} target
   */
  const stepper = (picture, label, target) =>
    button(picture, "", { "aria-label": label, title: label, onclick: () => jump(target()) });
  const backwards = [
    stepper("first", _("To the start"), () => 0),
    stepper("back", _("Previous move"), () => step - 1),
  ];
  const forwards = [
    stepper("forward", _("Next move"), () => step + 1),
    stepper("last", _("To the end"), () => last),
  ];
  const autoplay = button(null, "", { id: "autoplay", class: "primary", onclick: toggle });
  const slider = html("input", { type: "range", min: 0, max: last, "aria-label": _("Move") });
  slider.addEventListener("input", () => jump(slider.valueAsNumber));
  const counter = html("span", { class: "counter", "aria-hidden": true });
  const buttons = html("div", { class: "buttons" }, ...backwards, autoplay, ...forwards);
  const attributes = {
    class: "playback-controls",
    role: "group",
    "aria-label": _("Replay controls"),
  };

  /** @param {number} target */
  function jump(target) {
    stop();
    if (target !== step) seek(Math.max(0, Math.min(last, target)));
  }

  function stop() {
    playing?.abort();
    playing = null;
    drawAutoplay();
  }

  async function toggle() {
    if (playing) return stop();
    const run = (playing = new AbortController());
    drawAutoplay();
    let next = step === last ? 0 : step + 1;
    while (!run.signal.aborted) {
      await seek(next++);
      if (next > last && playing === run) return stop();
      await new Promise((resume) => setTimeout(resume, PAUSE_MS));
    }
  }

  function drawAutoplay() {
    autoplay.replaceChildren(icon(playing ? "pause" : "play"));
    autoplay.title = playing ? _("Pause") : _("Play the replay");
    setAria(autoplay, { label: autoplay.title });
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const within = (/** @type {string} */ selector) =>
      event.target instanceof Element && event.target.closest(selector);
    // The diagrams scroll with these keys, and a board that is being played on has its own.
    if (within("dialog, .playable") || (within(".automata") && !within(".log-steps"))) return;
    const stride = event.shiftKey ? LEAP : 1;
    const [before, after] = [step - stride, step + stride];
    const target = { ArrowLeft: before, ArrowRight: after, Home: 0, End: last }[event.key];
    if (target !== undefined) jump(target);
    else if (event.key === " " && !within("button, summary, input[type=checkbox]"))
      event.repeat || toggle();
    else return;
    event.preventDefault();
  }

  scope.addEventListener("keydown", press, { signal });
  signal.addEventListener("abort", stop);
  drawAutoplay();

  return {
    element: html("div", attributes, buttons, slider, counter),
    stop,

    /** @param {number} now */
    draw(now) {
      step = slider.valueAsNumber = now;
      counter.textContent = `${step} / ${last}`;
      setAria(slider, { valuetext: _("Move {step} of {last}", { step, last }) });
      for (const one of backwards) setAria(one, { disabled: step === 0 });
      for (const one of forwards) setAria(one, { disabled: step === last });
    },
  };
}
