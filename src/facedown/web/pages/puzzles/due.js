// How many of the player's own mistakes are due.

import { causeOf, get } from "../../lib/api.js";

/** @typedef {import("../../api-docs/schemas.js").OwnMistakes} OwnMistakes */

const ASK_AGAIN_MS = 2000;

/**
 * Calls `draw` with the count, and again while the server is still searching finished games.
 * @param {string} token
 * @param {AbortSignal} signal
 * @param {(mistakes: OwnMistakes) => void} draw It is not called if the server refuses.
 */
export async function watchDue(token, signal, draw) {
  /** @type {OwnMistakes | string} */
  const reply = await get("/mistakes", token).catch(causeOf);
  if (typeof reply === "string" || signal.aborted) return;
  draw(reply);
  if (reply.pending) setTimeout(() => signal.aborted || watchDue(token, signal, draw), ASK_AGAIN_MS);
}
