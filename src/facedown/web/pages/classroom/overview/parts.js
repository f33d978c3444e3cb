// What the overview and a student's page share: fetching again while the coach is still at work.

import { html } from "../../../dom.js";
import { currentLanguage, ngettext } from "../../../language.js";
import { causeOf } from "../../../lib/api.js";

const WHILE_PENDING_MS = 3000;
const OTHERWISE_MS = 20_000;

/**
 * Draws a reply, and again whenever it has changed. The first failure is thrown, and later ones
 * are shown.
 * @template {{pending: number}} Reply
 * @param {AbortSignal} signal
 * @param {() => Promise<Reply>} load
 * @param {(reply: Reply) => void} draw
 */
export async function keepFresh(signal, load, draw) {
  const status = html("p", { class: "note", role: "status" });
  const refusal = html("p", { class: "refusal", role: "alert" });
  let [drawn, pending, asked, timer] = ["", 0, 0, 0];

  async function update() {
    const mine = ++asked;
    const reply = await load();
    if (mine !== asked) return;
    pending = reply.pending;
    const waiting = ngettext(
      "The coach is still going through {count} game.",
      "The coach is still going through {count} games.",
      pending,
    );
    status.textContent = pending ? waiting : "";
    refusal.textContent = "";
    if (drawn !== (drawn = JSON.stringify(reply))) draw(reply);
  }

  function schedule() {
    clearTimeout(timer);
    const again = () => signal.aborted || (document.hidden ? schedule() : refresh());
    timer = setTimeout(again, pending ? WHILE_PENDING_MS : OTHERWISE_MS);
  }

  async function refresh() {
    await update().catch((error) => (refusal.textContent = causeOf(error)));
    schedule();
  }

  await update();
  schedule();
  return { element: html("div", { class: "freshness" }, status, refusal), refresh };
}

/** @param {string} moment */
export function dateAndTime(moment) {
  const format = /** @type {const} */ ({ dateStyle: "medium", timeStyle: "short" });
  return new Date(moment).toLocaleString(currentLanguage(), format);
}
