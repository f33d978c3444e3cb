// The games in progress, to resume or to clear away.

import { html } from "../../dom.js";
import { _, joinSentences } from "../../language.js";
import { causeOf, post } from "../../lib/api.js";
import { coverOf } from "../../lib/games.js";
import { sitAt } from "../../lib/identity.js";
import { button } from "../../shell/controls.js";
import { confirmed } from "../../shell/dialogs.js";
import { costOfLeaving } from "../table/commands.js";
import { against, howLongAgo } from "./table-list.js";

/** @import {Game} from "../../lib/games.js" */
/** @import {Listed} from "./table-list.js" */

/**
 * @param {Game[]} games
 * @param {Listed[]} tables
 */
export function unfinishedList(games, tables) {
  const heading = html("h2", { tabindex: -1 }, _("Games in progress"));
  const refusal = html("p", { class: "refusal", role: "alert" });
  const list = html("ul");
  const hidden = !tables.length;
  const section = html("section", { class: "unfinished", hidden }, heading, refusal, list);

  /**
   * @param {Listed} table
   * @param {HTMLElement} row
   */
  async function clear(table, row) {
    const sure = await confirmed({
      question: _("Clear this game?"),
      consequence: joinSentences([
        _("It ends unfinished, and cannot be resumed."),
        costOfLeaving(table, table.seats.length > 1),
      ]),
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
 * @param {Listed} table
 */
function resumeLink(game, table) {
  const { id, updated, seats } = table;
  // This browser may hold the table's two seats apart, and the link is to one of them.
  const onclick = () => sitAt(id, seats.map(({ token }) => token));
  return html(
    "a",
    { href: `/play/${id}`, onclick },
    coverOf(game),
    html("strong", {}, _("Resume {game}", { game: game.title })),
    html("span", {}, against(table)),
    html("time", { datetime: updated }, howLongAgo(updated)),
  );
}
