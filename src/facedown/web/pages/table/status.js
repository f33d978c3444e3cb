// The text around the board: the players, whose turn it is, and the latest moves.

import { playerName } from "../../coach/levels.js";
import { html } from "../../dom.js";
import { _, forThisDevice, joinSentences } from "../../language.js";
import { icon } from "../../shell/controls.js";
import { playCue } from "../../shell/sounds.js";
import { guestMark } from "./names.js";
import { isToMove } from "./playback.js";

/** @import {Game} from "../../lib/games.js" */
/** @import {Table} from "../../types.js" */

const REFUSAL_MS = 8000;

/**
 * @param {Pick<Table, "players">} table
 * @param {number} seat
 */
export function nameAt(table, seat) {
  return playerName(table.players[seat]) ?? _("Free seat");
}

/**
 * Whether the other seat is for a person at another screen.
 * @param {Table} table
 * @param {boolean} shared
 */
export function isOnline(table, shared) {
  return !shared && table.players.every((player) => !player?.agent);
}

/**
 * A seat as a list shows it. When two people share the screen, neither of them is "you".
 * @param {Table} table
 * @param {number} seat
 * @param {boolean} shared
 */
export function labelAt(table, seat, shared) {
  const name = nameAt(table, seat);
  return seat === table.seat && !shared ? _("{name} (you)", { name }) : name;
}

/**
 * @param {Game} game
 * @param {boolean} shared
 */
export function playerList(game, shared) {
  const element = html("ul", { class: "players", "aria-label": _("Players") });
  /** @type {Table | undefined} */
  let drawn;
  /** @type {boolean[] | undefined} */
  let present;

  /**
   * @param {Table} table
   * @param {number} seat
   */
  function player(table, seat) {
    const toMove = table.to_move.includes(seat);
    const won = table.result?.winner === seat;
    const note = (won && _("Winner")) || (toMove && _("To move"));
    const occupant = table.players[seat];
    const isComputer = occupant?.agent || occupant?.stand_in;
    const isOthers = !shared && seat !== table.seat;
    // Someone who has gone on to a rematch is not away.
    const isRemote = !!occupant && isOthers && isOnline(table, shared) && !table.next;
    return html(
      "li",
      { class: note ? "player lit" : "player" },
      html("span", { class: "avatar" }, icon(isComputer ? "computer" : "person")),
      html(
        "div",
        {},
        html("bdi", { class: "name" }, labelAt(table, seat, shared)),
        isOthers && !!occupant?.guest && guestMark(),
        html("span", { class: "seat" }, (table.roles ?? game.seats)[seat]),
      ),
      isRemote && present && presenceTag(present[seat]),
      note && html("span", { class: "note" }, note),
    );
  }

  /** @param {Table} table */
  function draw(table) {
    drawn = table;
    element.replaceChildren(player(table, 0), player(table, 1));
    element.classList.toggle("with-guest", !!element.querySelector(".guest-mark"));
  }

  /** @param {boolean[]} latest */
  function showPresence(latest) {
    present = latest;
    if (drawn) draw(drawn);
  }

  return { element, draw, showPresence };
}

/** @param {boolean} here */
function presenceTag(here) {
  return html("span", { class: here ? "presence" : "presence away" }, here ? _("Here") : _("Away"));
}

/**
 * @param {boolean} shared
 * @param {HTMLElement} clock
 */
export function turnBar(shared, clock) {
  const turn = html("strong", { id: "turn" });
  const prompt = html("span", { id: "prompt" });
  const refusal = html("p", { id: "refusal", class: "refusal", role: "alert" });
  const words = html("p", { class: "turn-words" }, turn, " ", prompt);
  let timer = 0;

  return {
    element: html("div", { class: "turn-bar" }, clock, words, refusal),

    /** @param {Table} table */
    draw(table) {
      setText(turn, whoseTurn(table, shared));
      setText(prompt, promptAt(table));
      words.classList.toggle("yours", isToMove(table));
    },

    /** @param {string} cause An empty string clears the error. */
    refuse(cause) {
      refusal.textContent = cause;
      clearTimeout(timer);
      if (!cause) return;
      timer = setTimeout(() => refusal.replaceChildren(), REFUSAL_MS);
      playCue("refusal");
    },
  };
}

/**
 * @param {Table} table
 * @param {boolean} shared
 */
export function whoseTurn(table, shared) {
  if (table.result) return _("Game over");
  if (!table.to_move.length) return _("Waiting for another player");
  if (!isToMove(table)) return _("{name} is to move", { name: nameAt(table, table.to_move[0]) });
  if (!shared) return _("Your turn");
  return _("Your turn, {name}", { name: nameAt(table, table.seat ?? 0) });
}

/** @param {Table} table */
export function promptAt(table) {
  if (isToMove(table) && table.prompt) return forThisDevice(table.prompt);
  if (table.preparing) return _("The expert is preparing. The first time, this can take a minute.");
  return table.seat === null ? _("You are watching.") : "";
}

export function newsFeed() {
  const title = _("Latest moves");
  const log = html("div", { id: "news", role: "log", tabindex: 0, "aria-label": title });
  const heading = html("h2", { "aria-hidden": true }, title);
  /** @type {string[][]} */
  let shown = [];

  return {
    element: html("section", { class: "news" }, heading, log),

    /** @param {string[][]} news The sentences of each move. */
    draw(news) {
      // Only what is new is added, so that a screen reader says each move once.
      const continues = shown.every((move, index) => move === news[index]);
      if (!continues) log.replaceChildren();
      const fresh = news.slice(log.childElementCount);
      log.append(...fresh.map((sentences) => html("p", {}, joinSentences(sentences))));
      if (fresh.length) scrollToLatest(log);
      shown = news;
      log.parentElement?.classList.toggle("told", news.length > 0);
    },
  };
}

/**
 * Shows as many of the last moves as fit whole, so that the box never starts in mid-sentence.
 * @param {HTMLElement} log
 */
function scrollToLatest(log) {
  log.style.removeProperty("--slack");
  const moves = [...log.children].map((move) => move.getBoundingClientRect());
  const last = moves[moves.length - 1];
  const first = moves.find(({ top }) => last.bottom - top <= log.clientHeight + 1) ?? last;
  // Without room after the last move, the box could not scroll that far.
  const slack = first === moves[0] ? 0 : log.clientHeight - (last.bottom - first.top);
  log.style.setProperty("--slack", `${Math.max(slack, 0)}px`);
  log.scrollTop = first.top - moves[0].top;
}

/**
 * Rewriting unchanged text would reset a screen reader's position in it.
 * @param {HTMLElement} element
 * @param {string} text
 */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
