// A player's choices for a new game, and opening a table with them.

import { levelName } from "../../coach/levels.js";
import { _ } from "../../language.js";
import { post } from "../../lib/api.js";
import { presetLabel, seatLabels } from "../../lib/games.js";
import { sitAt, tokenFor } from "../../lib/identity.js";
import { recall, remember } from "../../lib/storage.js";
import { clockLabel, USUAL_TERMS } from "../online/terms.js";

/** @import {Game} from "../../lib/games.js" */
/** @import {Table} from "../../types.js" */
/** @import {Terms} from "../online/terms.js" */

/**
 * @typedef {object} Seating
 * @property {string} opponent An agent's name, `FRIEND` or `ONLINE`.
 * @property {number} seat
 * @property {Terms} [terms] Used only for an online table.
 * @property {boolean} [hints] Whether two people may ask for them.
 */

/** @typedef {Seating & {options: Record<string, unknown>}} Choices */

export const FRIEND = "friend";
export const ONLINE = "online";

/**
 * @param {Game} game
 * @returns {Choices}
 */
export function defaultChoices(game) {
  const options = Object.fromEntries(game.options.map((option) => [option.name, option.default]));
  const preset = game.presets.find((preset) => agree(preset.options, options));
  if (preset) options.preset = preset.name;
  return { opponent: game.default_agent, seat: 0, options };
}

/**
 * What was played last time, or else the defaults.
 * @param {Game} game
 */
export function lastChoices(game) {
  const usual = defaultChoices(game);
  const last = recall(`choices.${game.name}`, usual);
  // The game's author may have removed an option or an agent since then.
  const names = ["preset", ...game.options.map(({ name }) => name)];
  const opponents = [FRIEND, ONLINE, ...game.agents.map(({ name }) => name)];
  const hasOptions = Object.keys(last.options).every((name) => names.includes(name));
  return hasOptions && opponents.includes(last.opponent) ? last : usual;
}

/** The two people at this screen, whatever the game. */
export function lastNames() {
  return recall("names", usualNames());
}

function usualNames() {
  return [_("Player 1"), _("Player 2")];
}

/**
 * The choices in a few words each, for a game's card.
 * @param {Game} game
 * @param {Choices} choices
 */
export function summarise(game, { opponent, seat, options, hints, terms = USUAL_TERMS }) {
  const [first, second] = lastNames();
  const preset = game.presets.find(({ name }) => name === options.preset);
  const usual = agree(preset?.options ?? defaultChoices(game).options, options);
  const online = [
    terms.private ? _("Online, private") : _("Online, public"),
    terms.clock ? clockLabel(terms.clock) : undefined,
  ];
  const here =
    opponent === FRIEND
      ? _("{first} against {second}", { first, second })
      : _("Computer: {name}", { name: levelName(opponent) });
  return [
    ...(opponent === ONLINE ? online : [here]),
    hints ? _("Hints allowed") : undefined,
    seatLabels(game, options)[seat],
    usual ? presetLabel(game, options.preset) : _("Your own rules"),
  ].filter((part) => part !== undefined && part !== game.title);
}

/**
 * @param {Record<string, unknown>} wanted
 * @param {Record<string, unknown>} options
 */
function agree(wanted, options) {
  return Object.keys(wanted).every((name) => String(wanted[name]) === String(options[name] ?? null));
}

/**
 * Opens a table, and remembers the choices once the server has accepted them.
 * @param {Game} game
 * @param {Choices} choices
 * @param {string[]} names
 * @returns {Promise<string>} The table's id.
 */
export async function openTable(game, choices, names) {
  const { options, hints } = choices;
  const table = await seatPlayers(choices, names, (token, wishes) =>
    post("/tables", token, { game: game.name, options, hints, ...wishes }),
  );
  // The table's options are what the player typed, as parsed by the server.
  const accepted = options.preset ? { ...table.options, preset: options.preset } : table.options;
  // A list that the host chose is not the player's choice, and may have changed by next time.
  for (const { name, kind } of game.options) if (kind === "sheet") accepted[name] = options[name];
  remember(`choices.${game.name}`, { ...choices, options: accepted });
  return table.id;
}

/**
 * Opens a table and seats the people at this screen. It is private unless it is online.
 * @param {Seating} seating
 * @param {string[]} names
 * @param {(token: string, wishes: Seating & Partial<Terms>) => Promise<Table>} open
 */
export async function seatPlayers({ opponent, seat, terms = USUAL_TERMS }, names, open) {
  const shared = opponent === FRIEND;
  const tokens = shared ? [await tokenFor(names[0]), await tokenFor(names[1])] : [await tokenFor()];
  const online = opponent === ONLINE;
  const wishes = { opponent: shared || online ? "human" : opponent, seat };
  const table = await open(tokens[0], { ...wishes, ...(online ? terms : { private: true }) });
  if (shared) {
    await post(`/tables/${table.id}/join`, tokens[1]);
    // The default names are not stored, so that they follow the language.
    remember("names", String(names) === String(usualNames()) ? null : names);
  }
  sitAt(table.id, seat === 0 ? tokens : [...tokens].reverse());
  return table;
}
