// The server's lists of the tables at which this browser holds a seat.

import { _ } from "../../language.js";
import { account, everyone, getAs, sitAt, tokensAt } from "../../lib/identity.js";
import { withNames } from "../table/names.js";

/** @import {Table} from "../../types.js" */

/**
 * A table in a list, with the token of each seat that this browser holds at it.
 * @typedef {Pick<Table, "id" | "game" | "players" | "to_move" | "counts"> & Outcome & Held} Listed
 * @typedef {Pick<Table, "result" | "ending" | "closed_until">} Outcome
 * @typedef {{updated: string, seats: {seat: number, token: string}[]}} Held
 */

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const MINUTES_IN = [
  ["day", 24 * 60],
  ["hour", 60],
  ["minute", 1],
];

/**
 * Latest first. A game between two people at this screen is in both their lists.
 * @param {URLSearchParams} query
 */
export async function findTables(query) {
  /** @type {Map<string, Listed>} */
  const found = new Map();
  const holders = everyone();
  const lists = await Promise.all(holders.map((holder) => getAs(holder, `/tables?${query}`)));
  holders.forEach(({ token }, at) => {
    for (const table of lists[at]?.tables ?? []) {
      // An account never shares the screen. It may meet a guest who has since signed in to it.
      const key = token === account()?.token ? `${table.id} account` : table.id;
      const seats = [...(found.get(key)?.seats ?? []), { seat: table.seat, token }];
      found.set(key, { ...table, seats: seats.sort((a, b) => a.seat - b.seat) });
    }
  });
  for (const { id, seats } of found.values()) {
    const tokens = seats.map(({ token }) => token);
    if (!tokensAt(id)) sitAt(id, tokens);
  }
  return [...found.values()].sort((a, b) => Date.parse(b.updated) - Date.parse(a.updated));
}

/** @param {Listed} table */
export function against({ players, seats }) {
  if (players.includes(null)) return _("Nobody has joined");
  if (seats.length === 1) {
    return withNames((names) => _("Against {name}", names), { name: players[1 - seats[0].seat] });
  }
  const [first, second] = players.map((player) => player?.name ?? "");
  return _("{first} against {second}", { first, second });
}

/** @param {string} moment */
export function howLongAgo(moment) {
  const minutes = (Date.now() - Date.parse(moment)) / 60_000;
  const [unit, size] = MINUTES_IN.find(([, size]) => minutes >= size) ?? [];
  if (!unit || !size) return _("just now");
  const words = new Intl.RelativeTimeFormat(document.documentElement.lang, { numeric: "auto" });
  return words.format(-Math.floor(minutes / size), unit);
}
