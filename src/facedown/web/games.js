// The server's list of games. The page knows a game only from here.

import { get, Refusal } from "./api.js";
import { _ } from "./language.js";

/** @typedef {{name: string, label: string}} Labelled */

/**
 * @typedef {object} Option
 * @property {string} name
 * @property {string} label
 * @property {"number" | "numbers" | "switch" | "choice" | "sheet"} kind
 * @property {unknown} default
 * @property {number} [low]
 * @property {number} [high]
 * @property {Labelled[]} [choices]
 * @property {string[]} [columns] Those that a sheet must have.
 */

/**
 * @typedef {object} Game
 * @property {string} name
 * @property {string} title
 * @property {string} blurb
 * @property {[string, string]} seats What it means to take each seat.
 * @property {string} score What the scores count.
 * @property {Labelled[]} agents
 * @property {string} default_agent
 * @property {Option[]} options
 * @property {(Labelled & {options: Record<string, unknown>})[]} presets
 */

/** @type {Game[] | undefined} */
let games;

/** @returns {Promise<Game[]>} */
export async function allGames() {
  return (games ??= await get("/games"));
}

/** @param {string} name */
export async function gameNamed(name) {
  const game = (await allGames()).find((game) => game.name === name);
  if (!game) throw new Refusal(404, _("This server has no game called {name}.", { name }));
  return game;
}

/**
 * @param {Game} game
 * @param {unknown} preset
 */
export function presetLabel(game, preset) {
  return game.presets.find(({ name }) => name === preset)?.label;
}

/**
 * A name for a table's rules, whether or not they are a preset's.
 * @param {Game} game
 * @param {{preset: string | null, options: Record<string, unknown>}} table
 */
export function rulesLabel(game, { preset, options }) {
  const named = game.presets.find(({ name }) => name === preset);
  const usual = game.options.every(
    ({ name, default: plain }) =>
      String(options[name] ?? null) === String(named?.options[name] ?? plain),
  );
  if (!usual) return _("House rules");
  return named && named.label !== game.title ? named.label : _("Usual rules");
}

/**
 * The address of a file in a game's board folder.
 * @param {Game} game
 * @param {string} file
 */
export function boardFile(game, file) {
  return `/static/boards/${game.name}/${file}`;
}
