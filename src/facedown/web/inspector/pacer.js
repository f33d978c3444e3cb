// Synchronises the inspector's log with the board. While running, the log follows the board. While
// paused, the board waits for the log, which advances one step at a time. It uses no DOM.

/** @import {Step} from "./types.js" */

export class Pacer {
  paused = false;
  /** How many steps are shown. */
  reached = 0;
  /** @type {Step[]} */
  steps = [];

  #isControllerStep;
  /** The last move that the board has finished drawing. */
  #drawn = 0;
  /** The last move that the board has been allowed to draw. */
  #allowed = 0;
  /** Presses of Step that wait for the board to end an animation. */
  #pendingSteps = 0;
  /** @type {{move: number | null, release: () => void} | null} Null move: passing the screen. */
  #held = null;

  /** @param {(step: Step) => boolean} isControllerStep True for an editor's or agent's step. */
  constructor(isControllerStep) {
    this.#isControllerStep = isControllerStep;
  }

  get waiting() {
    return this.steps.slice(this.reached);
  }

  get holdsBoard() {
    return this.#held !== null;
  }

  get holdsScreen() {
    return this.#held?.move === null;
  }

  get canStep() {
    return (
      this.paused &&
      this.reached + this.#pendingSteps < this.steps.length + Number(this.holdsScreen)
    );
  }

  /** Forgets the current seat's log, when the screen is passed. */
  clear() {
    [this.steps, this.reached, this.#pendingSteps] = [[], 0, 0];
  }

  /** @param {Step[]} steps The log so far. A new log catches up with the board, even in a pause. */
  take(steps) {
    const isNew = steps[0] !== this.steps[0];
    if (isNew) this.clear();
    this.steps = steps;
    if (isNew) this.#catchUp();
    this.#advance();
  }

  /** @param {number} move */
  boardDrew(move) {
    this.#drawn = this.#allowed = move;
    this.#advance();
  }

  /**
   * @param {number | null} move The move that the board wants to draw, or null to pass the screen.
   * @returns {Promise<void> | undefined} Resolves when the board may go on. Undefined if it need
   *   not wait.
   */
  hold(move) {
    if (!this.paused || (move !== null && move <= this.#allowed)) return;
    return new Promise((release) => {
      this.#held = { move, release };
      this.#advance();
    });
  }

  pause() {
    this.paused = true;
  }

  step() {
    if (this.canStep) this.#pendingSteps += 1;
    this.#advance();
  }

  resume() {
    [this.paused, this.#pendingSteps] = [false, 0];
    this.#release();
    this.#advance();
  }

  #advance() {
    if (!this.paused) return this.#catchUp();
    for (; this.#pendingSteps; this.#pendingSteps -= 1) {
      const next = this.steps[this.reached];
      if (!next || next.move > this.#allowed) {
        if (!this.#held) return;
        this.#release();
      }
      if (next) this.reached += 1;
    }
  }

  #release() {
    this.#allowed = this.#held?.move ?? this.#allowed;
    this.#held?.release();
    this.#held = null;
  }

  #catchUp() {
    let due = this.steps.findLastIndex(({ move }) => move <= this.#drawn) + 1;
    // An agent's or editor's steps reveal the next move, so they wait for the board too.
    if (due < this.steps.length)
      while (due > 1 && this.#isControllerStep(this.steps[due - 1])) due -= 1;
    this.reached = Math.max(this.reached, due);
  }
}
