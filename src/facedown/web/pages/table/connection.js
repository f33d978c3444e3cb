// One seat's line to its table. It reopens by itself, and repeats a move that got no answer.

import { post, Refusal, tokens } from "../../lib/api.js";
import { LastingSocket } from "../../lib/socket.js";

/** @import {Table} from "../../types.js" */

/**
 * A move whose table has not come yet.
 * @typedef {object} Sent
 * @property {string | null} move Null when the editor made it, on the server.
 * @property {number} turn
 * @property {() => void} accept
 * @property {(why: Refusal) => void} refuse
 */

const SHUT_OUT = [401, 403, 404];

export class Connection {
  /** @type {boolean[] | undefined} Whether each seat has someone at it. */
  present;
  onPresence = () => {};
  /** Called for every table, even one that is news only for its clock. */
  onClock = () => {};
  /** Called when the line drops, and when it is back. */
  onLink = () => {};
  /** @type {(status: number) => void} Called when the server has no such table for this token. */
  onShutOut = () => {};
  /** @type {(cause: string) => void} Called when the server has it, but fails to open it. */
  onFailure = () => {};

  #path;
  #socket;
  #admitted = false;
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
    /** @type {Promise<Table>} The first table. */
    this.opened = new Promise((resolve) => {
      this.#onTable = (table) => {
        this.#early.push(table);
        resolve(table);
      };
    });
    this.#socket = new LastingSocket(`${this.#path}/ws`, signal, {
      greet: () => this.#greet(),
      hear: (message) => this.#hear(message),
      link: () => this.onLink(),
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
    this.#socket.ask({ move, turn });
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

  #greet() {
    this.#admitted = false;
    this.#socket.ask({ token: this.token, lang: document.documentElement.lang, presence: true });
    // Repeating is harmless: the server counts a turn's move once.
    for (const { move, turn } of this.#unanswered) {
      if (move !== null) this.#socket.ask({ move, turn });
    }
  }

  /** @param {Table | {present: boolean[]} | {status: number, detail: unknown}} message */
  #hear(message) {
    if ("status" in message) return this.#refused(new Refusal(message.status, message.detail));
    if ("present" in message) {
      this.present = message.present;
      return this.onPresence();
    }
    // A new socket or a paused clock brings the table again, which must not disturb a board in use.
    const isKnown = withoutClock(message) === withoutClock(this.#table);
    this.#admitted = true;
    if (isKnown) this.#table = message;
    else this.#take(message);
    this.onClock();
  }

  /** @param {Refusal} refusal */
  #refused(refusal) {
    if (refusal.status === 401) tokens.onUnknown(this.token);
    if (SHUT_OUT.includes(refusal.status)) this.onShutOut(refusal.status);
    else if (this.#admitted) this.#unanswered.shift()?.refuse(refusal);
    else if (!this.#table) this.onFailure(refusal.message);
    // It has opened the table before, so knock again later.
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
