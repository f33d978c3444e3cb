// What a player can do at a table besides moving.

import { post, request } from "../api.js";
import { html } from "../dom.js";
import { _ } from "../language.js";
import { confirmed } from "../shell/dialogs.js";
import { nameAt } from "./status.js";

/** @import {Table} from "../types.js" */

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
 * @param {Table} table
 * @param {string} token
 * @returns {Promise<string | null>} The new table's id, or null if the player thinks again.
 */
export async function startAgain(table, token) {
  const words = {
    question: _("Start again?"),
    consequence: _("This game ends, and a new one begins with the same players and rules."),
    yes: _("Start again"),
    no: _("Keep playing"),
  };
  if (!table.result && !(await confirmed(words))) return null;
  return (await post(`/tables/${table.id}/again`, token)).id;
}

/**
 * A plain link cannot carry the token, so the record is fetched and then handed over.
 * @param {Table} table
 * @param {string} token
 */
export async function downloadRecord(table, token) {
  const record = await (await request(`/tables/${table.id}/record`, token)).blob();
  const href = URL.createObjectURL(record);
  html("a", { href, download: `${table.game}-${table.id}.jsonl` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
