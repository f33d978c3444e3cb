// The socket that tells of a class's latest event. A student is paired only while it is open.

import { currentLanguage } from "../../../language.js";
import { Refusal, tokens } from "../../../lib/api.js";
import { ReconnectingSocket } from "../../../lib/socket.js";
import { DENIED } from "../connection.js";

/** @import {LiveEvent, OwnStanding, Standing} from "../../../api-docs/schemas.js" */
/** @import {Connection} from "../connection.js" */

/**
 * The socket's message. OpenAPI does not describe sockets, so its type is written here.
 * @typedef {{event: LiveEvent | null, me: OwnStanding | null, leaders: Standing[]}} EventNews
 */

/**
 * @param {{path: string, token: string}} schoolClass
 * @param {AbortSignal} visit
 * @param {Connection} connection
 * @param {(news: EventNews) => void} onNews
 */
export function watchNews({ path, token }, visit, { onStatus, onDenied }, onNews) {
  if (visit.aborted) return;
  const ended = new AbortController();
  visit.addEventListener("abort", () => ended.abort(visit.reason));
  const socket = new ReconnectingSocket(`${path}/events/ws`, ended.signal, {
    onOpen: () => socket.send({ token, lang: currentLanguage() }),
    onStatus: () => onStatus(socket.dropped),
    onMessage(message) {
      if (!("status" in message)) return onNews(message);
      if (!DENIED.includes(message.status)) return socket.drop();
      ended.abort();
      if (message.status === 401) tokens.onUnknown(token);
      onDenied(new Refusal(message.status, message.detail));
    },
  });
}
