// One seat's line to its table. It reopens by itself, and repeats a move that got no answer.

import { post, Refusal } from "../api.js";

/** @import {Table} from "../types.js" */

/**
 * A move whose table has not come yet.
 * @typedef {object} Sent
 * @property {string | null} move Null when the editor made it, on the server.
 * @property {number} turn
 * @property {() => void} accept
 * @property {(why: Refusal) => void} refuse
 */

const FIRST_RETRY_MS = 200;
const LAST_RETRY_MS = 3000;
const SHUT_OUT = [401, 403, 404];

export class Connection {
  dropped = false;
  /** Called when the line drops, and when it is back. */
  onLink = () => {};
  /** Called when the server has no such table for this token. */
  onShutOut = () => {};
  /** @type {(cause: string) => void} Called when the server has it, but fails to open it. */
  onFailure = () => {};

  #path;
  #signal;
  #retryMs = FIRST_RETRY_MS;
  #admitted = false;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Table | undefined} */
  #table;
  /** @type {Table[]} What came before anyone listened. */
  #early = [];
  /** @type {(table: Table) => void} */
  #onTable = () => {};
  /** @type {Sent[]} */
  #unanswered = [];
  /** @type {Promise<unknown>} */
  #drafting = Promise.resolve();

  /**
   * @param {string} id
   * @param {string} token
   * @param {AbortSignal} signal
   */
  constructor(id, token, signal) {
    this.token = token;
    this.#path = `/tables/${id}`;
    this.#signal = signal;
    /** @type {Promise<Table>} The first table. */
    this.opened = new Promise((resolve) => {
      this.#onTable = (table) => {
        this.#early.push(table);
        resolve(table);
      };
    });
    signal.addEventListener("abort", () => {
      // Browsers report an error for a socket closed while it opens; that one closes once open.
      if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.close();
    });
    this.#open();
  }

  /** The newest table that the server has sent. */
  get table() {
    if (!this.#table) throw new Error("The connection has not opened yet.");
    return this.#table;
  }

  get isMoving() {
    return this.#unanswered.length > 0;
  }

  /** @param {(table: Table) => void} onTable Gets every table, from the first. */
  listen(onTable) {
    this.#onTable = onTable;
    for (const table of this.#early.splice(0)) onTable(table);
  }

  /**
   * Settles when the server has answered, however many reconnections that takes.
   * @param {string} move
   * @returns {Promise<void>}
   */
  move(move) {
    const { turn } = this.table;
    if (this.#socket?.readyState === WebSocket.OPEN) this.#say({ move, turn });
    return this.#answer(move, turn);
  }

  /**
   * Gives the editor a command. They go one by one, so that quick clicks keep their order.
   * @param {string} command
   * @returns {Promise<void>}
   */
  draft(command) {
    const done = this.#drafting.then(async () => {
      /** @type {Table} */
      const { turn, draft, prompt } = await post(`${this.#path}/draft`, this.token, { command });
      // Only the socket moves the game on, so that every step is seen once and in order.
      if (turn === this.table.turn && draft) this.#take({ ...this.table, draft, prompt });
      else if (turn > this.table.turn) await this.#answer(null, this.table.turn);
    });
    this.#drafting = done.catch(() => {});
    return done;
  }

  /**
   * @param {string | null} move
   * @param {number} turn
   * @returns {Promise<void>}
   */
  #answer(move, turn) {
    return new Promise((accept, refuse) => this.#unanswered.push({ move, turn, accept, refuse }));
  }

  #open() {
    if (this.#signal.aborted) return;
    const address = `${location.origin.replace(/^http/, "ws")}/api${this.#path}/ws`;
    const socket = (this.#socket = new WebSocket(address));
    this.#admitted = false;
    socket.onopen = () => {
      if (this.#signal.aborted) return socket.close();
      this.#say({ token: this.token, lang: document.documentElement.lang });
      // Repeating is harmless: the server counts a turn's move once.
      for (const { move, turn } of this.#unanswered) if (move !== null) this.#say({ move, turn });
    };
    socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    socket.onclose = () => {
      if (this.#signal.aborted) return;
      this.#setDropped(true);
      // The jitter keeps a whole class from knocking at the same instant.
      setTimeout(() => this.#open(), this.#retryMs * (0.5 + Math.random()));
      this.#retryMs = Math.min(2 * this.#retryMs, LAST_RETRY_MS);
    };
  }

  /** @param {object} message */
  #say(message) {
    this.#socket?.send(JSON.stringify(message));
  }

  /** @param {Table | {status: number, detail: unknown}} message */
  #hear(message) {
    if (this.#signal.aborted) return;
    if ("status" in message) {
      const refusal = new Refusal(message.status, message.detail);
      if (SHUT_OUT.includes(refusal.status)) this.onShutOut();
      else if (this.#admitted) this.#unanswered.shift()?.refuse(refusal);
      else if (!this.#table) this.onFailure(refusal.message);
      // It has opened the table before, so knock again later.
      else this.#socket?.close();
      return;
    }
    this.#admitted = true;
    this.#retryMs = FIRST_RETRY_MS;
    this.#setDropped(false);
    this.#take(message);
  }

  /** @param {Table} table */
  #take(table) {
    this.#table = table;
    while (this.isMoving && (table.result || table.turn > this.#unanswered[0].turn)) {
      this.#unanswered.shift()?.accept();
    }
    this.#onTable(table);
  }

  /** @param {boolean} dropped */
  #setDropped(dropped) {
    if (dropped === this.dropped) return;
    this.dropped = dropped;
    this.onLink();
  }
}
