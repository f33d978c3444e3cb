// The client's copy of one seat's log, fetched incrementally.

import { get } from "../lib/api.js";

/** @import {Step} from "./types.js" */

export class Feed {
  /** @type {Step[]} Earlier steps stay redacted, even after the game ends. */
  steps = [];
  /** @type {Step[] | null} The log with nothing hidden, once the game is over. */
  whole = null;

  #path;
  #token;
  /** @type {Promise<unknown>} */
  #fetching = Promise.resolve();
  /** @type {Promise<void> | null} */
  #next = null;

  /**
   * @param {string} id The table's id.
   * @param {string} token
   */
  constructor(id, token) {
    this.#path = `/tables/${id}/log`;
    this.#token = token;
  }

  /** Fetches all new steps. Calls made during a fetch share one further fetch. */
  refresh() {
    this.#next ??= this.#fetching.then(() => {
      this.#next = null;
      return this.#fetch();
    });
    this.#fetching = this.#next.catch(() => {});
    return this.#next;
  }

  /** @returns {Promise<void>} */
  async #fetch() {
    if (this.whole) return;
    // The last step is fetched again, to detect a log that a restarted server has rebuilt.
    const overlap = this.steps.slice(-1);
    const { open, steps } = await this.#from(this.steps.length - overlap.length);
    if (!open) {
      const continues = overlap.every(
        ({ move, title }) => steps[0]?.move === move && steps[0].title === title,
      );
      if (continues) this.steps = this.steps.concat(steps.slice(overlap.length));
      else {
        this.steps = [];
        await this.#fetch();
      }
      return;
    }
    // The full log has hidden steps among the old ones, so new steps are found by move number.
    const whole = this.steps.length ? (await this.#from(0)).steps : steps;
    const last = this.steps.at(-1)?.move ?? 0;
    const known = this.steps.filter(({ move }) => move === last).length;
    this.steps = this.steps.concat(whole.filter(({ move }) => move >= last).slice(known));
    this.whole = whole;
  }

  /**
   * @param {number} start
   * @returns {Promise<{open: boolean, steps: Step[]}>}
   */
  #from(start) {
    return get(`${this.#path}?from=${start}`, this.#token);
  }
}
