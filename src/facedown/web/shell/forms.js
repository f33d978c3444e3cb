// Forms that ask the server for one thing, and say why not beside their button.

import { causeOf } from "../lib/api.js";
import { html } from "../dom.js";
import { oneAtATime } from "./controls.js";

/** @import {Child} from "../dom.js" */

/**
 * @param {() => Promise<string | void>} submit May answer with words that say it is done.
 * @param {Child[]} fields
 * @param {Child[]} buttons
 */
export function askingForm(submit, fields, buttons) {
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

/** The keys that pick and confirm a word in an input method are not for forms or shortcuts. */
export function shieldComposition() {
  /** @param {KeyboardEvent} event */
  function shield(event) {
    // Safari ends the composition before it tells of the key, which then has this code.
    if (!event.isComposing && event.keyCode !== 229) return;
    event.stopImmediatePropagation();
    if (event.key === "Enter") event.preventDefault();
  }
  addEventListener("keydown", shield, { capture: true });
}
