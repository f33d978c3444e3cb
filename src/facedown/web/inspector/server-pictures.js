// Fetches a game's diagrams, which the server draws from its tables.

import { get } from "../lib/api.js";

/**
 * Returns a function that gives one diagram's SVG. Its first call fetches them all.
 * @param {string} game
 * @returns {(fileName: string) => Promise<string>}
 */
export function serverPictures(game) {
  /** @type {Promise<Record<string, string>> | undefined} */
  let all;
  return async (fileName) => {
    try {
      all ??= get(`/games/${encodeURIComponent(game)}/diagrams`);
      return (await all)[fileName];
    } catch (error) {
      all = undefined;
      throw error;
    }
  };
}
