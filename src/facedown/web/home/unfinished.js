// The games in progress, to resume or to clear away.

import { causeOf, post } from "../api.js";
import { html } from "../dom.js";
import { boardFile } from "../games.js";
import { getAs, guests, sitAt, tokensAt } from "../identity.js";
import { _ } from "../language.js";
import { button } from "../shell/controls.js";
import { confirmed } from "../shell/dialogs.js";

/** @import {Game} from "../games.js" */
/** @import {Table} from "../types.js" */

/**
 * A table in the server's list, with the token of each seat that this browser holds at it.
 * @typedef {Pick<Table, "id" | "game" | "players" | "to_move"> & Held} Unfinished
 * @typedef {{updated: string, seats: {seat: number, token: string}[]}} Held
 */

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const MINUTES_IN = [
  ["day", 24 * 60],
  ["hour", 60],
  ["minute", 1],
];

/** Latest first. A game between two people at this screen is in both their lists. */
export async function findUnfinished() {
  /** @type {Map<string, Unfinished>} */
  const found = new Map();
  const everyone = guests();
  const lists = await Promise.all(everyone.map((guest) => getAs(guest, "/tables?mine=playing")));
  everyone.forEach(({ token }, at) => {
    for (const table of lists[at]?.tables ?? []) {
      const seats = [...(found.get(table.id)?.seats ?? []), { seat: table.seat, token }];
      found.set(table.id, { ...table, seats: seats.sort((a, b) => a.seat - b.seat) });
    }
  });
  for (const { id, seats } of found.values()) {
    const tokens = seats.map(({ token }) => token);
    if (!tokensAt(id)) sitAt(id, tokens);
  }
  return [...found.values()].sort((a, b) => Date.parse(b.updated) - Date.parse(a.updated));
}

/**
 * @param {Game[]} games
 * @param {Unfinished[]} tables
 */
export function unfinishedList(games, tables) {
  const heading = html("h2", { tabindex: -1 }, _("Games in progress"));
  const refusal = html("p", { class: "refusal", role: "alert" });
  const list = html("ul");
  const hidden = !tables.length;
  const section = html("section", { class: "unfinished", hidden }, heading, refusal, list);

  /**
   * @param {Unfinished} table
   * @param {HTMLElement} row
   */
  async function clear(table, row) {
    const sure = await confirmed({
      question: _("Clear this game?"),
      consequence: _("It ends unfinished, and cannot be resumed."),
      yes: _("Clear it"),
      no: _("Keep it"),
    });
    if (!sure) return;
    try {
      await post(`/tables/${table.id}/leave`, table.seats[0].token);
    } catch (error) {
      refusal.textContent = causeOf(error);
      return;
    }
    row.remove();
    refusal.replaceChildren();
    section.hidden = !list.childElementCount;
    (section.hidden ? section.closest("main") : heading)?.focus({ preventScroll: true });
  }

  for (const table of tables) {
    const game = games.find(({ name }) => name === table.game);
    if (!game) continue;
    const label = _("Clear this game of {game}", { game: game.title });
    const row = html("li", {}, resumeLink(game, table));
    const onclick = () => clear(table, row);
    row.append(button("close", "", { class: "quiet", "aria-label": label, title: label, onclick }));
    list.append(row);
  }
  return section;
}

/**
 * @param {Game} game
 * @param {Unfinished} table
 */
function resumeLink(game, { id, players, seats, updated }) {
  const [first, second] = players.map((player) => player?.name ?? _("Free seat"));
  const against =
    seats.length > 1
      ? _("{first} against {second}", { first, second })
      : _("Against {name}", { name: seats[0].seat === 0 ? second : first });
  return html(
    "a",
    { href: `/play/${id}` },
    html("img", { src: boardFile(game, "cover.svg"), alt: "" }),
    html("strong", {}, _("Resume {game}", { game: game.title })),
    html("span", {}, against),
    html("time", { datetime: updated }, howLongAgo(updated)),
  );
}

/** @param {string} moment */
function howLongAgo(moment) {
  const minutes = (Date.now() - Date.parse(moment)) / 60_000;
  const [unit, size] = MINUTES_IN.find(([, size]) => minutes >= size) ?? [];
  if (!unit || !size) return _("just now");
  const words = new Intl.RelativeTimeFormat(document.documentElement.lang, { numeric: "auto" });
  return words.format(-Math.floor(minutes / size), unit);
}
