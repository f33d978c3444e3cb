// A film is a replay's data: the table and the log after every move, from each perspective.

import { levelName } from "../../coach/levels.js";

/** @import {Table} from "../../types.js" */

/** @typedef {0 | 1 | null} Perspective The seat to watch as. Null reveals everything. */

/**
 * What one perspective shows after one move.
 * @typedef {Pick<Table, "view" | "to_move" | "news" | "result" | "ending" | "layout"> & {by: 0 | 1 | null, move: string | null, said: string | null}} Frame
 */

/**
 * @typedef {object} Track
 * @property {Frame[]} frames By step. A `move` is null where this perspective may not know it.
 *   `said` is the move in the reader's letters.
 * @property {any[]} log
 */

/**
 * @typedef {object} Film
 * @property {{name: string, title: string, variant: string | null, score: string}} game
 * @property {Record<string, any>} options
 * @property {string | null} preset
 * @property {string[]} players
 * @property {string} record
 * @property {any} automata
 * @property {Track[]} reels Seat 0's, seat 1's, and the one that reveals everything.
 */

/**
 * @param {{values: unknown[]}} packed
 * @returns {Film}
 */
export function unpack(packed) {
  const film = unpackValue(packed);
  // A record stores an agent's untranslated name.
  return { ...film, players: film.players.map(levelName) };
}

/**
 * Each list or object in `values` holds the indexes of its parts, which come earlier.
 * @param {{values: unknown[]}} packed
 */
export function unpackValue({ values }) {
  /** @type {any[]} */
  const built = [];
  for (const value of values) {
    if (Array.isArray(value)) built.push(value.map((place) => built[place]));
    else if (value && typeof value === "object") {
      built.push(Object.fromEntries(Object.entries(value).map(([key, at]) => [key, built[at]])));
    } else built.push(value);
  }
  return built.at(-1);
}

/**
 * @param {Film} film
 * @param {Perspective} perspective
 */
export function trackOf(film, perspective) {
  return film.reels[perspective ?? 2];
}

/**
 * A read-only table for a board to draw.
 * @param {Film} film
 * @param {Perspective} perspective
 * @param {number} step
 * @returns {Table}
 */
export function tableAt(film, perspective, step) {
  return {
    ...trackOf(film, perspective).frames[step],
    id: "replay",
    game: film.game.name,
    options: film.options,
    preset: film.preset,
    players: film.players.map((name) => ({ name, agent: null })),
    seat: perspective,
    step,
    turn: 0,
    legal: [],
    prompt: null,
    secret: false,
    draft: null,
    book: [],
    next: null,
    replay: true,
  };
}
