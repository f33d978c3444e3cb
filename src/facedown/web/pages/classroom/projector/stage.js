// The projector's frame. It is laid out for 1280×720 and then scaled as a whole, so that every
// screen shows the same picture. A screen of another shape gets more room in one direction.

import { html, setAria } from "../../../dom.js";
import { _ } from "../../../language.js";
import { button, linkButton } from "../../../shell/controls.js";
import { setScreen } from "../../../shell/header.js";

const [WIDTH, HEIGHT] = [1280, 720];

/** @param {string} path The event's or the ladder's. */
export function projectorLink(path) {
  return linkButton("eye", _("Open the projector"), {
    href: `${path}/projector`,
    target: "projector",
  });
}

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 * @param {(nicknames: boolean) => void} [onNicknames] Called when the teacher flips the switch.
 *   A screen that shows no names leaves it out.
 */
export function projectorStage(main, signal, onNicknames) {
  const content = html("div", { class: "scene" });
  const flip = () => onNicknames?.(nicknames.getAttribute("aria-pressed") !== "true");
  const nicknames = button("person", `${_("Nicknames")} (N)`, { onclick: flip });
  const fullScreen = button("eye", `${_("Full screen")} (F)`, { onclick: toggleFullScreen });
  const controls = html("div", { class: "stage-controls" }, fullScreen, nicknames);
  const stage = html("div", { class: "stage" }, content, controls);
  fullScreen.hidden = !document.fullscreenEnabled;
  nicknames.hidden = !onNicknames;

  function fit() {
    const scale = Math.min(innerWidth / WIDTH, innerHeight / HEIGHT);
    const [width, height] = [`${innerWidth / scale}px`, `${innerHeight / scale}px`];
    Object.assign(stage.style, { scale, width, height });
  }

  /** @param {KeyboardEvent} event */
  function onKey({ code, ctrlKey, metaKey, altKey, repeat }) {
    if (ctrlKey || metaKey || altKey || repeat) return;
    // The code names the key's place, so it is the same with a Russian or Japanese layout.
    if (code === "KeyF" && !fullScreen.hidden) toggleFullScreen();
    if (code === "KeyN") flip();
  }

  addEventListener("resize", fit, { signal });
  addEventListener("keydown", onKey, { signal });
  fit();
  setScreen(main, "projector");
  main.append(stage);

  return {
    /**
     * @param {string} scene Its layout is the class `scene-NAME`.
     * @param {...HTMLElement} parts
     */
    show(scene, ...parts) {
      content.className = `scene scene-${scene}`;
      content.replaceChildren(...parts);
    },

    /** @param {boolean} pressed */
    showNicknames: (pressed) => setAria(nicknames, { pressed }),
  };
}

// The whole page goes full screen, so it stays so when the projector moves on to the next event.
function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}
