// The list of games and their options, fetched from the server. The page hard-codes no game.

import { html } from "../dom.js";
import { _, currentLanguage } from "../language.js";
import { get, Refusal } from "./api.js";
import { fileUrl } from "./files.js";

/** @typedef {import("../api-docs/schemas.js").Labelled} Labelled */
/** @typedef {import("../api-docs/schemas.js").Option} Option */
/** @typedef {import("../api-docs/schemas.js").Game} Game */

/** @type {Record<string, Game[]>} By language. */
const games = {};

/** @returns {Promise<Game[]>} */
export async function allGames() {
  return (games[currentLanguage()] ??= await get("/games"));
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
 * What it means to take each seat, in words that tell the two apart.
 * @param {Game} game
 * @param {Record<string, unknown>} options
 */
export function seatLabels(game, options) {
  const applies = (/** @type {object} */ wanted) =>
    Object.entries(wanted).every(([name, value]) => options[name] === value);
  const seats = game.roles.find((roles) => applies(roles.options))?.seats ?? game.seats;
  if (seats[0] !== seats[1]) return seats;
  return seats.map((role, seat) => _("{role} (seat {number})", { role, number: seat + 1 }));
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
 * A game's picture. The default ones are transparent, so that each game's name gives it a colour.
 * @param {Game} game
 * @param {import("../dom.js").Attributes} [attributes]
 */
export function coverOf({ name, board }, attributes = {}) {
  const hue = [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0);
  const cover = html("img", { src: fileUrl(board.cover), alt: "", ...attributes });
  cover.style.backgroundColor = `hsl(${hue} 42% 25%)`;
  return cover;
}
