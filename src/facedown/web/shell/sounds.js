// Sound effects, synthesised with Web Audio, and the mute switch.

import { html, setAria } from "../dom.js";
import { _ } from "../language.js";
import { recall, remember } from "../lib/storage.js";
import { icon } from "./controls.js";

// Each note is [frequency in hertz, start in seconds, length in seconds].
const CUES = {
  move: [[330, 0, 0.07]],
  strike: [[147, 0, 0.2], [220, 0.03, 0.14]],
  turn: [[659, 0, 0.14], [880, 0.1, 0.24]],
  refusal: [[208, 0, 0.1], [175, 0.11, 0.16]],
  win: [[523, 0, 0.18], [659, 0.11, 0.18], [784, 0.22, 0.18], [1047, 0.33, 0.42]],
  loss: [[392, 0, 0.24], [311, 0.17, 0.24], [262, 0.34, 0.4]],
  tie: [[440, 0, 0.2], [440, 0.2, 0.35]],
};
const LOUDNESS = 0.14;
const ATTACK_SECONDS = 0.008;
const STALE_MS = 1000;

/** @typedef {keyof typeof CUES} Cue */

/** @type {AudioContext | undefined} */
let audio;
let hadGesture = false;

// Browsers allow no sound before a gesture, and Safari lets it begin only during one.
for (const gesture of ["click", "keydown"]) addEventListener(gesture, wake, { capture: true });

function wake() {
  hadGesture = true;
  audio?.resume().catch(() => {});
}

const isMuted = () => recall("muted", false);

/**
 * @param {string | undefined} name
 * @returns {name is Cue}
 */
export function isCue(name = "") {
  return Object.hasOwn(CUES, name);
}

/** @param {Cue} cue */
export async function playCue(cue) {
  if (isMuted() || !hadGesture) return;
  const asked = performance.now();
  audio ??= new AudioContext();
  await audio.resume().catch(() => {});
  // Drops a sound that waited for a gesture, so that delayed sounds do not all play at once.
  if (performance.now() - asked > STALE_MS) return;
  for (const [pitch, start, length] of CUES[cue]) playNote(audio, pitch, start, length);
}

/**
 * Plays one note with a fast attack and an exponential decay.
 * @param {AudioContext} context
 * @param {number} frequency
 * @param {number} start
 * @param {number} length
 */
function playNote(context, frequency, start, length) {
  const at = context.currentTime + start;
  const tone = new OscillatorNode(context, { type: "triangle", frequency });
  const volume = new GainNode(context, { gain: 0 });
  volume.gain.setValueAtTime(0, at).linearRampToValueAtTime(LOUDNESS, at + ATTACK_SECONDS);
  volume.gain.exponentialRampToValueAtTime(LOUDNESS / 500, at + length);
  tone.connect(volume).connect(context.destination);
  tone.start(at);
  tone.stop(at + length);
}

export function soundSwitch() {
  const label = _("Sound");
  const attributes = { class: "sound-switch", role: "switch", "aria-label": label, title: label };
  const control = html("button", { ...attributes, onclick: flip });

  function flip() {
    remember("muted", isMuted() ? null : true);
    draw();
    playCue("turn");
  }

  function draw() {
    setAria(control, { checked: !isMuted() });
    control.replaceChildren(icon(isMuted() ? "silence" : "sound"));
  }

  draw();
  return control;
}
