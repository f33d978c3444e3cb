// How many of the player's own mistakes are due.

import { causeOf, get } from "../../lib/api.js";

/** @typedef {import("../../api-docs/schemas.js").OwnMistakes} OwnMistakes */

const FIRST_WAIT_MS = 2000;
const LONGEST_WAIT_MS = 60_000;

/**
 * Calls `draw` with the count, and again while the server is still searching finished games.
 * The waits grow, since the search is slowest when a whole class is asking.
 * @param {string} token
 * @param {AbortSignal} signal
 * @param {(mistakes: OwnMistakes) => void} draw It is not called if the server refuses.
 */
export async function watchDue(token, signal, draw) {
  for (let wait = FIRST_WAIT_MS; !signal.aborted; wait = Math.min(1.5 * wait, LONGEST_WAIT_MS)) {
    /** @type {OwnMistakes | string} */
    const reply = await get("/mistakes", token).catch(causeOf);
    if (typeof reply === "string" || signal.aborted) return;
    draw(reply);
    if (!reply.pending) return;
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
}
