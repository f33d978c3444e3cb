// Keeps a screen up to date by polling, for what changes too seldom to need a socket.

import { causeOf, get } from "../../../lib/api.js";

const SOON_MS = 3000;
const LATER_MS = 20_000;
const LONGEST_MS = 60_000;
const REST = 10; // Times as long as a reply took, so that a large class keeps no server busy.

/**
 * Draws a reply now, and again whenever it has changed. Returns a function that asks at once.
 * @template Reply
 * @param {{path: string, token: string, signal: AbortSignal}} source
 * @param {(reply: Reply) => void} draw
 * @param {(reply: Reply) => boolean} isChanging Whether it is worth asking again soon.
 */
export async function keepDrawn({ path, token, signal }, draw, isChanging) {
  let [drawn, asked, timer, wait] = ["", 0, 0, LATER_MS];

  async function refresh() {
    const [turn, began] = [++asked, performance.now()];
    const reply = await get(path, token);
    if (turn !== asked || signal.aborted) return;
    const rest = Math.min(REST * (performance.now() - began), LONGEST_MS);
    wait = Math.max(isChanging(reply) ? SOON_MS : LATER_MS, rest);
    if (drawn === JSON.stringify(reply)) return;
    drawn = JSON.stringify(reply);
    const focused = document.activeElement?.id;
    draw(reply);
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }

  async function poll() {
    // After a failure the screen stays as it was, until the server answers again.
    if (!document.hidden) await refresh().catch(causeOf);
    schedule();
  }

  function schedule() {
    if (!signal.aborted) timer = window.setTimeout(poll, wait);
  }

  signal.addEventListener("abort", () => clearTimeout(timer));
  await refresh();
  schedule();
  return refresh;
}
