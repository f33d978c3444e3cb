// A WebSocket that reconnects with exponential backoff, and detects dead connections.
//
// A browser cannot send pings, and a dead socket may look open for minutes. So a socket that has
// been silent for too long is replaced. The old one is closed only after the new one has received a
// message, so that the server never sees the player leave.

import { REBUILDING } from "../shell/preserved-state.js";

const FIRST_RETRY_MS = 200;
const LAST_RETRY_MS = 3000;
const SILENCE_MS = 20_000;
const ANSWER_MS = 5000;

/**
 * @typedef {object} Listener
 * @property {() => void} [onOpen] Called when a new socket has opened.
 * @property {(message: any) => void} onMessage
 * @property {() => void} onStatus Called when `dropped` changes.
 */

export class ReconnectingSocket {
  dropped = false;

  #address;
  #listener;
  #signal;
  #retryMs = FIRST_RETRY_MS;
  #timer = 0;
  /** Whether the newest socket has received a message. */
  #received = false;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {WebSocket | undefined} */
  #replaced;

  /**
   * @param {string} path A route that sends a message to every new socket at once.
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
      // A rebuilt screen opens its own socket. Closing this one late keeps the player present.
      discard(this.#socket, signal.reason === REBUILDING ? ANSWER_MS : 0);
    });
    // A phone that wakes or changes network has often lost its sockets without an event.
    const reopen = () => this.#received && !document.hidden && this.#open();
    addEventListener("online", reopen, { signal });
    document.addEventListener("visibilitychange", reopen, { signal });
    this.#open();
  }

  /** @param {object} message It is lost unless the socket is open. `onOpen` may resend it. */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(message));
    this.#expectWithin(ANSWER_MS);
  }

  /** Closes this socket, and reconnects after a delay. */
  drop() {
    discard(this.#replaced);
    discard(this.#socket);
    this.#received = false;
    this.#setDropped(true);
    clearTimeout(this.#timer);
    // Jitter keeps a whole class from reconnecting at the same instant.
    this.#timer = setTimeout(() => this.#open(), this.#retryMs * (0.5 + Math.random()));
    this.#retryMs = Math.min(2 * this.#retryMs, LAST_RETRY_MS);
  }

  #open() {
    if (this.#signal.aborted) return;
    this.#replaced = this.#socket;
    if (this.#replaced) this.#replaced.onmessage = this.#replaced.onclose = null;
    const socket = (this.#socket = new WebSocket(this.#address));
    this.#received = false;
    this.#expectWithin(2 * ANSWER_MS);
    socket.onopen = () => this.#listener.onOpen?.();
    socket.onclose = () => this.drop();
    socket.onmessage = ({ data }) => {
      this.#received = true;
      discard(this.#replaced);
      this.#expectWithin(SILENCE_MS);
      this.#listener.onMessage(JSON.parse(data));
      if (!this.#received) return; // The listener has called drop().
      this.#retryMs = FIRST_RETRY_MS;
      this.#setDropped(false);
    };
  }

  /** @param {number} ms */
  #expectWithin(ms) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => (this.#received ? this.#open() : this.drop()), ms);
  }

  /** @param {boolean} dropped */
  #setDropped(dropped) {
    if (dropped === this.dropped) return;
    this.dropped = dropped;
    this.#listener.onStatus();
  }
}

/** @param {WebSocket | undefined} socket */
function discard(socket, afterMs = 0) {
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  // Closing a socket while it connects logs a browser error, so wait until it is open.
  if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
  else if (afterMs) setTimeout(() => socket.close(), afterMs);
  else socket.close();
}
