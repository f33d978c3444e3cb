// One seat's copy of a table's log, fetched piece by piece.

import { get } from "../lib/api.js";

/** @import {Step} from "./types.js" */

export class Feed {
  /** @type {Step[]} Its old steps keep their secrets, even after the end. */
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
   * @param {string} id The table's.
   * @param {string} token
   */
  constructor(id, token) {
    this.#path = `/tables/${id}/log`;
    this.#token = token;
  }

  /** Settles with all that the server had at this call. Calls made during a fetch share one more. */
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
    // One step is fetched twice, to notice a log that a restarted server has rebuilt shorter.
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
    // Hidden steps have appeared among the old ones, so the new ones are found by their move.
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
