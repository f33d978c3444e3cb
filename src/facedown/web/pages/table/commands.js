// What a player can do at a table besides moving.

import { ladder } from "../../coach/levels.js";
import { html } from "../../dom.js";
import { _, joinSentences } from "../../language.js";
import { post, request } from "../../lib/api.js";
import { button } from "../../shell/controls.js";
import { confirmed, openDialog } from "../../shell/dialogs.js";
import { radioField } from "../home/fields.js";
import { nameAt } from "./status.js";

/** @import {Game} from "../../lib/games.js" */
/** @import {Table} from "../../types.js" */

const DOWNLOAD_MS = 60_000;

/**
 * @param {Table} table
 * @param {boolean} shared
 */
export function confirmResigning(table, shared) {
  const seat = table.seat ?? 0;
  const names = { name: nameAt(table, seat), other: nameAt(table, 1 - seat) };
  return confirmed({
    question: shared ? _("Does {name} resign?", names) : _("Resign this game?"),
    consequence: _("The game ends here, and {other} wins.", names),
    yes: _("Resign"),
    no: _("Keep playing"),
  });
}

/**
 * What leaving a game does to a player's results.
 * @param {Pick<Table, "counts">} table
 * @param {boolean} shared Games between friends at one screen are in nobody's progress.
 */
export function costOfLeaving({ counts }, shared) {
  return counts && !shared ? _("Leaving counts as a loss.") : _("Your progress does not change.");
}

/**
 * @param {Table} table
 * @param {boolean} shared
 */
export function confirmStartingAgain(table, shared) {
  return confirmed({
    question: _("Start again?"),
    consequence: joinSentences([
      _("This game ends, and a new one begins with the same players and rules."),
      costOfLeaving(table, shared),
    ]),
    yes: _("Start again"),
    no: _("Keep playing"),
  });
}

/**
 * Opens the table that follows this one. Each person takes their own seat at it.
 * @param {Table} table
 * @param {"again" | "rematch"} how A rematch swaps the seats.
 * @param {string[]} tokens
 * @returns {Promise<Table[]>} The new table, as each token sees it.
 */
export async function openNext(table, how, tokens) {
  const seen = [];
  for (const token of tokens) seen.push(await post(`/tables/${table.id}/${how}`, token));
  return seen;
}

/**
 * @param {Game} game
 * @param {Table} table
 * @returns {Promise<string | undefined>} The agent's name, or undefined if the player cancels.
 */
export function chooseStandIn(game, table) {
  const allowed = ladder(game).filter(({ name }) => table.stand_ins?.includes(name));
  const agent = radioField("opponent", _("Who plays for you"), allowed);
  agent.write(game.default_agent);
  const cost = _("Once the computer has moved for you, the game does not count in your progress.");
  const yes = button("computer", _("Hand over"), { type: "submit", value: "yes", class: "primary" });
  const form = html(
    "form",
    { method: "dialog", class: "setup" },
    html("p", {}, _("You can take your seat back at any time. The other player is told.")),
    html("p", {}, cost),
    agent.element,
    html("footer", {}, html("div", { class: "actions" }, yes)),
  );
  const dialog = openDialog(_("Let the computer play for you"), form);
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue ? agent.read() : undefined));
  });
}

/**
 * A link cannot send the token, so the record is fetched and then saved from a blob URL.
 * @param {Pick<Table, "id" | "game">} table
 * @param {string} token
 */
export async function downloadRecord(table, token) {
  const record = await (await request(`/tables/${table.id}/record`, token)).blob();
  const href = URL.createObjectURL(record);
  html("a", { href, download: `${table.game}-${table.id}.jsonl` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
