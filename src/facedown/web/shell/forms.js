// Forms that send one request and show its error beside the button, and an IME key guard.

import { html } from "../dom.js";
import { causeOf } from "../lib/api.js";
import { oneAtATime } from "./controls.js";

/** @import {Child} from "../dom.js" */

/**
 * @param {() => Promise<string | void>} submit May return a success message.
 * @param {Child[]} fields
 * @param {Child[]} buttons
 */
export function requestForm(submit, fields, buttons) {
  const refusal = html("p", { class: "refusal", role: "alert" });
  const done = html("p", { class: "done", role: "status" });
  const actions = html("div", { class: "actions" }, ...buttons);
  const form = html("form", { class: "asking" }, ...fields, refusal, done, actions);
  const send = oneAtATime(async () => {
    refusal.textContent = done.textContent = "";
    try {
      done.textContent = (await submit()) ?? "";
    } catch (error) {
      refusal.textContent = causeOf(error);
    }
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send();
  });
  return form;
}

/** Keeps the keys that an input method (IME) uses from reaching forms and shortcuts. */
export function guardComposition() {
  /** @param {KeyboardEvent} event */
  function shield(event) {
    // Safari ends the composition before the key event, which then has code 229.
    if (!event.isComposing && event.keyCode !== 229) return;
    event.stopImmediatePropagation();
    if (event.key === "Enter") event.preventDefault();
  }
  addEventListener("keydown", shield, { capture: true });
}
