// The end of a game: who won, why, and what to do next.

import { html } from "../dom.js";
import { _ } from "../language.js";
import { button, icon, linkButton } from "../shell/controls.js";
import { labelAt, nameAt } from "./status.js";

/** @import {Game} from "../games.js" */
/** @import {Table} from "../types.js" */

/**
 * @param {Game} game
 * @param {Table} table A finished one.
 * @param {boolean} shared
 * @param {{again: () => void, download: () => void}} actions
 */
export function resultBanner(game, table, shared, { again, download }) {
  const { winner = null, scores = [] } = table.result ?? {};
  const you = shared ? null : table.seat;
  const outcome = winner === null ? "tie" : you === null || you === winner ? "won" : "lost";
  const emblem = /** @type {const} */ ({ tie: "equal", won: "cup", lost: "flag" })[outcome];
  const score = (/** @type {number} */ points, /** @type {number} */ seat) =>
    html("div", {}, html("dt", {}, labelAt(table, seat, shared)), html("dd", {}, points));
  const tally = html("dl", {}, ...scores.map(score));

  return html(
    "section",
    { id: "result", class: `result ${outcome}`, "aria-label": _("Result") },
    html("span", { class: "emblem" }, icon(emblem)),
    html(
      "div",
      { class: "verdict" },
      html("h2", { tabindex: -1, "aria-describedby": "reason" }, verdict(table, winner, you)),
      html("p", { id: "reason" }, reason(table, you)),
    ),
    html("div", { class: "scores" }, html("p", {}, game.score), tally),
    html(
      "div",
      { class: "actions" },
      table.seat !== null && button("again", _("Play again"), { class: "primary", onclick: again }),
      linkButton("film", _("Watch replay"), { href: `/replay/${table.id}` }),
      linkButton("home", _("Home"), { href: "/", class: "quiet" }),
      button("download", _("Download record"), { class: "quiet", onclick: download }),
    ),
  );
}

/**
 * @param {Table} table
 * @param {number | null} winner
 * @param {number | null} you
 */
export function verdict(table, winner, you) {
  if (winner === null) return _("It is a tie");
  return winner === you ? _("You win!") : _("{name} wins", { name: nameAt(table, winner) });
}

/**
 * @param {Table} table
 * @param {number | null} you
 */
export function reason(table, you) {
  if (!table.ending) return table.news.join(" ");
  const { how, seat } = table.ending;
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
