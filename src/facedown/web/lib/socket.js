// A WebSocket that stays open: it comes back after a drop, and does not trust a long silence.
//
// A browser cannot ping, and a socket whose network has gone may look open for minutes. So a
// silent one is replaced. It is closed only once its successor has spoken, and the server
// therefore never sees the player leave.

import { REBUILDING } from "../shell/preserved-state.js";

const FIRST_RETRY_MS = 200;
const LAST_RETRY_MS = 3000;
const SILENCE_MS = 20_000;
const ANSWER_MS = 5000;

/**
 * @typedef {object} Listener
 * @property {() => void} [greet] A new socket has opened.
 * @property {(message: any) => void} hear
 * @property {() => void} link The line has dropped, or is back.
 */

export class LastingSocket {
  dropped = false;

  #address;
  #listener;
  #signal;
  #retryMs = FIRST_RETRY_MS;
  #timer = 0;
  /** Whether the newest socket has spoken yet. */
  #heard = false;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {WebSocket | undefined} */
  #replaced;

  /**
   * @param {string} path Of a route that answers every new socket at once.
   * @param {AbortSignal} signal
   * @param {Listener} listener
   */
  constructor(path, signal, listener) {
    this.#address = `${location.origin.replace(/^http/, "ws")}/api${path}`;
    this.#listener = listener;
    this.#signal = signal;
    signal.addEventListener("abort", () => {
      clearTimeout(this.#timer);
      discard(this.#replaced);
      // The rebuilt screen opens a socket of its own, and until then this one keeps the seat warm.
      discard(this.#socket, signal.reason === REBUILDING ? ANSWER_MS : 0);
    });
    // A phone that wakes, or finds its network again, has often lost its sockets unawares.
    const wake = () => this.#heard && !document.hidden && this.#open();
    addEventListener("online", wake, { signal });
    document.addEventListener("visibilitychange", wake, { signal });
    this.#open();
  }

  /** @param {object} message It is lost unless the socket is open; `greet` may say it again. */
  ask(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    this.#expectWithin(ANSWER_MS);
  }

  /** Gives this socket up, and knocks again a little later. */
  drop() {
    discard(this.#replaced);
    discard(this.#socket);
    this.#heard = false;
    this.#setDropped(true);
    clearTimeout(this.#timer);
    // The jitter keeps a whole class from knocking at the same instant.
    this.#timer = setTimeout(() => this.#open(), this.#retryMs * (0.5 + Math.random()));
    this.#retryMs = Math.min(2 * this.#retryMs, LAST_RETRY_MS);
  }

  #open() {
    if (this.#signal.aborted) return;
    this.#replaced = this.#socket;
    if (this.#replaced) this.#replaced.onmessage = this.#replaced.onclose = null;
    const socket = (this.#socket = new WebSocket(this.#address));
    this.#heard = false;
    this.#expectWithin(2 * ANSWER_MS);
    socket.onopen = () => this.#listener.greet?.();
    socket.onclose = () => this.drop();
    socket.onmessage = ({ data }) => {
      this.#heard = true;
      discard(this.#replaced);
      this.#expectWithin(SILENCE_MS);
      this.#listener.hear(JSON.parse(data));
      if (!this.#heard) return; // The listener has dropped it.
      this.#retryMs = FIRST_RETRY_MS;
      this.#setDropped(false);
    };
  }

  /** @param {number} ms */
  #expectWithin(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (this.#heard ? this.#open() : this.drop()), ms);
  }

  /** @param {boolean} dropped */
  #setDropped(dropped) {
    if (dropped === this.dropped) return;
    this.dropped = dropped;
    this.#listener.link();
  }
}

/** @param {WebSocket | undefined} socket */
function discard(socket, afterMs = 0) {
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  // Browsers report an error for a socket closed while it opens; that one closes once open.
  if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
  else if (afterMs) setTimeout(() => socket.close(), afterMs);
  else socket.close();
}
