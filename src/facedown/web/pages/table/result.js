// The end of a game: who won, why, and what to do next.

import { html } from "../../dom.js";
import { _, joinSentences } from "../../language.js";
import { button, icon, linkButton } from "../../shell/controls.js";
import { backLink, closedNote, isFromLadder } from "./set-table.js";
import { isOnline, labelAt, nameAt } from "./status.js";

/** @import {Game} from "../../lib/games.js" */
/** @import {Table} from "../../types.js" */

/**
 * @param {Game} game
 * @param {Table} table A finished one.
 * @param {boolean} shared
 * @param {Record<"again" | "rematch" | "download", () => void>} actions
 */
export function resultBanner(game, table, shared, { again, rematch, download }) {
  const { winner = null, scores = [] } = table.result ?? {};
  const you = shared ? null : table.seat;
  const outcome = winner === null ? "tie" : you === null || you === winner ? "won" : "lost";
  const emblem = /** @type {const} */ ({ tie: "equal", won: "cup", lost: "flag" })[outcome];
  const score = (/** @type {number} */ points, /** @type {number} */ seat) =>
    html("div", {}, html("dt", {}, labelAt(table, seat, shared)), html("dd", {}, points));
  const tally = html("dl", {}, ...scores.map(score));
  const [online, seated] = [isOnline(table, shared), table.seat !== null];
  const wasPlayed = !table.players.includes(null);
  const offer = html("p", { id: "offer", role: "status" });
  const label = html("span");
  const swap = button("swap", "", { class: online ? "primary" : "", onclick: rematch });
  const follow = linkButton("eye", _("Watch the next game"), { class: "primary" });
  swap.append(label);
  const mayRepeat = seated && (!table.back || isFromLadder(table));
  const closed = html("p", { id: "closed", role: "status" });
  const review = linkButton("bulb", _("Review"), { href: `/review/${table.id}` });
  const replay = linkButton("film", _("Watch replay"), { href: `/replay/${table.id}` });
  const record = button("download", _("Download record"), { class: "quiet", onclick: download });

  /** @param {Table} latest The game is over, but a rematch may be offered, or the record open. */
  function update({ rematch: from = null, next, players, closed_until: until }) {
    const note = until ? closedNote(until) : "";
    if (closed.textContent !== note) closed.textContent = note;
    for (const control of [review, replay, record]) control.hidden = !!until;
    const offered = online && seated && from !== null && from !== you;
    const words = offered ? _("{name} offers a rematch.", { name: nameAt(table, from) }) : "";
    if (offer.textContent !== words) offer.textContent = words;
    if (offered) label.textContent = _("Accept the rematch");
    else if (online) label.textContent = next ? _("Go to the rematch") : _("Offer a rematch");
    else label.textContent = _("Swap seats");
    swap.hidden = !mayRepeat || players.includes(null);
    follow.hidden = seated || !next;
    follow.href = `/play/${next}`;
  }

  update(table);
  const { news = [], stand_ins: standIns = [] } = table.conclusion ?? {};
  const why = reason(shared ? { ...table, news } : table, you);
  const isUncounted = you !== null && wasPlayed && !table.counts;
  const notes = [...standIns];
  if (isUncounted) notes.push(_("This game does not count in your progress."));
  // A reason that is the last move's news has just been read out from the log.
  const described = table.ending ? "reason" : null;
  const element = html(
    "section",
    { id: "result", class: `result ${outcome}`, "aria-label": _("Result") },
    html("span", { class: "emblem" }, icon(emblem)),
    html(
      "div",
      { class: "verdict" },
      html("h2", { tabindex: -1, "aria-describedby": described }, verdict(table, winner, you)),
      html("p", { id: "reason" }, why),
      notes.length > 0 && html("p", { id: "uncounted" }, joinSentences(notes)),
      closed,
      offer,
    ),
    game.score && html("div", { class: "scores" }, html("p", {}, game.score), tally),
    html(
      "div",
      { class: "actions" },
      backLink(table, { class: mayRepeat ? "" : "primary" }),
      mayRepeat && !online && button("again", _("Play again"), { class: "primary", onclick: again }),
      swap,
      follow,
      wasPlayed && game.coach && review,
      replay,
      linkButton("home", _("Home"), { href: "/", class: "quiet" }),
      record,
    ),
  );
  return { element, update };
}

/**
 * @param {Pick<Table, "players">} table
 * @param {number | null} winner
 * @param {number | null} you
 */
export function verdict(table, winner, you) {
  if (table.players.includes(null)) return _("The table was closed");
  if (winner === null) return _("It is a tie");
  return winner === you ? _("You win!") : _("{name} wins", { name: nameAt(table, winner) });
}

/**
 * @param {Pick<Table, "players" | "ending" | "news">} table
 * @param {number | null} you
 */
export function reason(table, you) {
  if (!table.ending) return joinSentences(table.news);
  const { how, seat } = table.ending;
  if (seat === null && how === "timeout") return _("Both players ran out of time.");
  if (seat === null) return _("The game was stopped.");
  const [yours, facts] = [seat === you, { name: nameAt(table, seat) }];
  switch (how) {
    case "resign":
      return yours ? _("You resigned.") : _("{name} resigned.", facts);
    case "timeout":
      return yours ? _("You ran out of time.") : _("{name} ran out of time.", facts);
    case "abandoned":
      return yours ? _("You left the game.") : _("{name} left the game.", facts);
    default:
      return yours ? _("You forfeited the game.") : _("{name} forfeited the game.", facts);
  }
}
