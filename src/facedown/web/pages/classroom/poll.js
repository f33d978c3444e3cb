// Keeps a live screen up to date by asking the server again and again. Each reply is the whole
// state, so after a sleep or a restart of the server the next reply puts everything right.

import { Refusal, request } from "../../lib/api.js";
import { DENIED } from "./connection.js";

/** @import {Connection} from "./connection.js" */

// A request that was under way when the device fell asleep may never be answered.
const TIMEOUT_MS = 10_000;
const RETRY_MS = 2000;

/**
 * Polls while the page is visible.
 * @param {() => string} path
 * @param {string} token
 * @param {AbortSignal} signal
 * @param {Connection} connection
 * @param {(reply: any) => number} onReply Returns the milliseconds until the next request.
 * @returns {() => Promise<void>} Asks at once, and drops the reply to any earlier request.
 */
export function poll(path, token, signal, { onStatus, onDenied }, onReply) {
  let latest = new AbortController();
  let timer = 0;

  function cancel() {
    clearTimeout(timer);
    latest.abort();
  }

  async function refresh() {
    cancel();
    if (signal.aborted) return;
    const { signal: replaced } = (latest = new AbortController());
    timer = setTimeout(() => {
      onStatus(true);
      refresh();
    }, TIMEOUT_MS);
    const reply = await request(path(), token, undefined, { signal: replaced })
      .then((response) => response.json())
      .catch((error) => error);
    if (replaced.aborted) return;
    clearTimeout(timer);
    if (reply instanceof Refusal && DENIED.includes(reply.status)) return onDenied(reply);
    onStatus(reply instanceof Error);
    const wait = reply instanceof Error ? RETRY_MS : onReply(reply);
    if (!replaced.aborted && !document.hidden) timer = setTimeout(refresh, wait);
  }

  signal.addEventListener("abort", cancel);
  document.addEventListener("visibilitychange", refresh, { signal });
  addEventListener("online", refresh, { signal });
  refresh();
  return refresh;
}
