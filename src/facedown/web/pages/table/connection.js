// One seat's connection to its table. It reconnects, and resends a move that got no answer.

import { post, Refusal, tokens } from "../../lib/api.js";
import { ReconnectingSocket } from "../../lib/socket.js";

/** @import {Table} from "../../types.js" */

/**
 * A move that the server has not answered yet.
 * @typedef {object} Sent
 * @property {string | null} move Null when the editor made it, on the server.
 * @property {number} turn
 * @property {() => void} accept
 * @property {(why: Refusal) => void} refuse
 */

const DENIED = [401, 403, 404];

export class Connection {
  /** @type {boolean[] | undefined} Whether each seat has someone at it. */
  present;
  onPresence = () => {};
  /** Called for every table, even one in which only the clock has changed. */
  onClock = () => {};
  /** Called when the connection drops, and when it is back. */
  onStatus = () => {};
  /** @type {(status: number) => void} Called when the table is missing or forbidden. */
  onDenied = () => {};
  /** @type {(cause: string) => void} Called when the table exists but fails to load. */
  onFailure = () => {};

  #path;
  #socket;
  #admitted = false;
  /** @type {Table | undefined} */
  #table;
  /** @type {Table[]} Tables that arrived before `listen` was called. */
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
    /** @type {Promise<Table>} The first table. */
    this.opened = new Promise((resolve) => {
      this.#onTable = (table) => {
        this.#early.push(table);
        resolve(table);
      };
    });
    this.#socket = new ReconnectingSocket(`${this.#path}/ws`, signal, {
      onOpen: () => this.#onOpen(),
      onMessage: (message) => this.#onMessage(message),
      onStatus: () => this.onStatus(),
    });
  }

  get dropped() {
    return this.#socket.dropped;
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
    this.#socket.send({ move, turn });
    return this.#answer(move, turn);
  }

  /**
   * Sends an editor command. Commands are queued, so that quick clicks keep their order.
   * @param {string} command
   * @returns {Promise<void>}
   */
  draft(command) {
    const done = this.#drafting.then(async () => {
      /** @type {Table} */
      const { turn, draft, prompt } = await post(`${this.#path}/draft`, this.token, { command });
      // New turns are taken only from the socket, so that each arrives once and in order.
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

  #onOpen() {
    this.#admitted = false;
    this.#socket.send({ token: this.token, lang: document.documentElement.lang, presence: true });
    // Resending is safe: a move names its turn, so the server applies it only once.
    for (const { move, turn } of this.#unanswered) {
      if (move !== null) this.#socket.send({ move, turn });
    }
  }

  /** @param {Table | {present: boolean[]} | {status: number, detail: unknown}} message */
  #onMessage(message) {
    if ("status" in message) return this.#refused(new Refusal(message.status, message.detail));
    if ("present" in message) {
      this.present = message.present;
      return this.onPresence();
    }
    // A reconnection or a paused clock resends the table. That must not redraw a board in use.
    const isKnown = withoutClock(message) === withoutClock(this.#table);
    this.#admitted = true;
    if (isKnown) this.#table = message;
    else this.#take(message);
    this.onClock();
  }

  /** @param {Refusal} refusal */
  #refused(refusal) {
    if (refusal.status === 401) tokens.onUnknown(this.token);
    if (DENIED.includes(refusal.status)) this.onDenied(refusal.status);
    else if (this.#admitted) this.#unanswered.shift()?.refuse(refusal);
    else if (!this.#table) this.onFailure(refusal.message);
    // The table has loaded before, so the error is temporary. Reconnect.
    else this.#socket.drop();
  }

  /** @param {Table} table */
  #take(table) {
    this.#table = table;
    while (this.isMoving && (table.result || table.turn > this.#unanswered[0].turn)) {
      this.#unanswered.shift()?.accept();
    }
    this.#onTable(table);
  }
}

/** @param {Table | undefined} table */
function withoutClock(table) {
  return JSON.stringify({ ...table, clock: null });
}
