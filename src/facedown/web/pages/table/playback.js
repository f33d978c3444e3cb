// The playback queue decides which table is drawn, and when. It paces the opponent's moves, waits
// for animations, and passes the screen between two people who share it. It uses no DOM.

import { prefersReducedMotion } from "../../dom.js";
import { preserve } from "../../shell/preserved-state.js";

/** @import {Table} from "../../types.js" */

/** @typedef {"your-turn" | "waiting" | "gathering" | "pass-screen" | "over"} State */

/**
 * A table, with the news of each move since this seat last moved.
 * @typedef {{table: Table, news: string[][]}} Frame
 */

/**
 * @typedef {object} Display
 * @property {(frame: Frame) => Promise<void>} draw Resolves when its animations have ended.
 * @property {(state: State, table: Table) => void} settle Shows what the screen is waiting for.
 * @property {(step: number | null) => Promise<void> | undefined} hold Lets the inspector delay
 *   drawing a step or, given null, passing the screen.
 * @property {() => void} onPassed Called when the screen is passed.
 */

const BETWEEN_MOVES_MS = 700;
const BEFORE_TURNING_MS = 600;
const BEFORE_PASSING_MS = 1500;

export class Playback {
  /** Who is looking at the screen, as an index into the tokens that this page holds. */
  viewer = 0;

  #display;
  #signal;
  /** @type {(Frame | null)[]} The newest frame for each token. */
  #latest;
  /** @type {Frame[]} The viewer's frames that have yet to be drawn. */
  #queue = [];
  /** @type {Table | null} The table shown. Null at first, and while the screen is passed. */
  #drawn = null;
  /** @type {boolean | undefined} Whether the pass screen covers the board. */
  #covered;
  /** Whether the viewer's last move left them nothing new to look at. */
  #choseInSecret = false;
  #running = false;
  #sending = 0;

  /**
   * @param {number} tokens How many tokens the page holds: two for a shared screen.
   * @param {Display} display
   * @param {AbortSignal} signal
   */
  constructor(tokens, display, signal) {
    this.#latest = Array(tokens).fill(null);
    this.#display = display;
    this.#signal = signal;
    // A change of language rebuilds the screen for the same viewer.
    const before = preserve("playback", () => ({ viewer: this.viewer, covered: this.#covered }));
    if (before) [this.viewer, this.#covered] = [before.viewer, before.covered];
  }

  /** Whether the viewer is to move, both on the screen and on the server. */
  get mayMove() {
    const [drawn, latest] = [this.#drawn, this.#latest[this.viewer]?.table];
    return !!drawn && !!latest && isToMove(drawn) && isToMove(latest) && drawn.turn === latest.turn;
  }

  /**
   * @param {number} holder Which token the table came for.
   * @param {Table} table
   */
  receive(holder, table) {
    const frame = { table, news: newsSinceOwnMove(this.#latest[holder], table) };
    this.#latest[holder] = frame;
    if (holder === this.viewer && this.#drawn) this.#queue.push(frame);
    this.#run();
  }

  /**
   * Shows the page as waiting until the server has answered.
   * @param {Promise<void>} answer
   */
  async waitFor(answer) {
    this.#sending += 1;
    if (this.#drawn) this.#display.settle("waiting", this.#drawn);
    try {
      await answer;
    } finally {
      this.#sending -= 1;
      this.#run();
    }
  }

  takeScreen() {
    this.#covered = false;
    this.#run();
  }

  async #run() {
    if (this.#running) return;
    this.#running = true;
    while (!this.#signal.aborted) {
      const work = this.#nextWork();
      if (!work) break;
      await work;
    }
    this.#running = false;
  }

  /** Starts the next piece of work. If there is none, tells the layout the resting state. */
  #nextWork() {
    const queued = this.#queue.shift();
    if (queued) return this.#play(queued);

    const frames = this.#latest.filter((frame) => frame !== null);
    if (frames.length < this.#latest.length) return null;
    const own = frames[this.viewer];
    const mover = frames.findIndex(({ table }) => isToMove(table));
    // Each token has its own socket, so one may be a move behind the other for a moment.
    const inStep = frames.every(({ table }) => table.step === own.table.step);
    if (inStep && mover >= 0 && !isToMove(own.table)) return this.#pass(mover, frames[mover].table);

    if (this.#drawn) {
      const ready = isToMove(own.table) && !this.#sending;
      const idle = own.table.players.includes(null) ? "gathering" : "waiting";
      this.#display.settle(own.table.result ? "over" : ready ? "your-turn" : idle, own.table);
    } else if (inStep) {
      // On a page load, either of the two people may be looking.
      this.#covered ??= frames.length > 1 && own.table.secret;
      if (!this.#covered || own.table.result) return this.#draw(own);
      this.#display.settle("pass-screen", own.table);
    }
    return null;
  }

  /** @param {Frame} frame */
  async #play(frame) {
    const [before, { table }] = [this.#drawn, frame];
    // A move made while the viewer is still choosing is secret, so it needs no pause.
    const watching = before && !isToMove(before) && table.step > before.step;
    const paced = watching && !table.ending && !prefersReducedMotion();
    await this.#wait(table.step, paced ? BETWEEN_MOVES_MS : 0);
    if (before && table.turn > before.turn) this.#choseInSecret = isSecretChoice(before, frame);
    if (!this.#signal.aborted) await this.#draw(frame);
  }

  /**
   * Waits for the inspector if it is paused, or else for `ms`. It may be paused during that time.
   * @param {number | null} step
   * @param {number} ms
   */
  async #wait(step, ms) {
    const held = this.#display.hold(step);
    if (!held && ms) await pause(ms);
    await (held ?? this.#display.hold(step));
  }

  /** @param {Frame} frame */
  async #draw(frame) {
    this.#drawn = frame.table;
    this.#display.settle("waiting", frame.table);
    // An error in drawing one table must not stop the tables after it.
    await this.#display.draw(frame).catch(reportError);
  }

  /**
   * Gives the screen to the other person, once the mover has seen what their move did.
   * @param {number} holder
   * @param {Table} theirs
   */
  async #pass(holder, theirs) {
    const seen = this.#drawn;
    const covered = theirs.secret || !!seen?.secret;
    if (seen) {
      this.#display.settle("waiting", seen);
      if (covered) await this.#wait(null, this.#choseInSecret ? 0 : BEFORE_PASSING_MS);
      else await this.#wait(null, prefersReducedMotion() ? 0 : BEFORE_TURNING_MS);
    }
    this.#display.onPassed();
    this.#choseInSecret = false;
    this.viewer = holder;
    this.#covered = covered;
    this.#drawn = null;
    this.#queue = [];
  }
}

/** @param {Table} table */
export function isToMove({ seat, to_move, players }) {
  return seat !== null && to_move.includes(seat) && !players[seat]?.stand_in;
}

/**
 * Whether a secret move has no result to look at: it brought no news, or it was the seat's first
 * move, which hides a fleet or a code.
 * @param {Table} before
 * @param {Frame} after
 */
function isSecretChoice(before, { table }) {
  const told = table.news.some((sentence) => !before.news.includes(sentence));
  return before.secret && (before.turn === 0 || !told);
}

/**
 * @param {Frame | null} before
 * @param {Table} table
 */
function newsSinceOwnMove(before, table) {
  const continues = before && before.table.turn === table.turn;
  const [earlier, told] = continues ? [before.news, before.table.news] : [[], []];
  // A table that is sent twice, or that follows half of a round, repeats the news before it.
  // Otherwise the same news means that the same move was made again.
  const isHalfRound = before?.table.to_move.length === 2 && table.to_move.length === 1;
  const isSameStep = before?.table.step === table.step;
  const mayRepeat = isHalfRound || isSameStep || table.news.length > told.length;
  const repeats = mayRepeat && told.every((sentence) => table.news.includes(sentence));
  const fresh = repeats ? table.news.filter((sentence) => !told.includes(sentence)) : table.news;
  return fresh.length ? [...earlier, fresh] : earlier;
}

/** @param {number} ms */
function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, document.hidden ? 0 : ms));
}
