// The screen at /history: the finished games of everyone who plays in this browser.

import { html } from "../../dom.js";
import { _ } from "../../language.js";
import { causeOf } from "../../lib/api.js";
import { allGames, coverOf } from "../../lib/games.js";
import { button, linkButton, oneAtATime } from "../../shell/controls.js";
import { setTitle } from "../../shell/header.js";
import { against, findTables, howLongAgo } from "../home/table-list.js";
import { downloadRecord } from "../table/commands.js";
import { reason, verdict } from "../table/result.js";
import { closedNote } from "../table/set-table.js";

/** @import {Game} from "../../lib/games.js" */
/** @import {Listed} from "../home/table-list.js" */

const PAGE = 20;

/** @type {import("../../shell/router.js").Screen} */
export async function showHistory(main) {
  setTitle(_("Your games"));
  const games = await allGames();
  const list = html("ul", { class: "rows" });
  const refusal = html("p", { class: "refusal", role: "alert" });
  /** @type {string | undefined} */
  let before;

  /** @param {unknown} error */
  const refuse = (error) => (refusal.textContent = causeOf(error));

  async function addPage() {
    const query = new URLSearchParams({ mine: "finished", limit: String(PAGE + 1) });
    if (before) query.set("before", before);
    const found = await findTables(query);
    const rows = found.slice(0, PAGE).flatMap((table) => {
      const game = games.find(({ name }) => name === table.game);
      return game ? [row(game, table, refuse)] : [];
    });
    list.append(...rows);
    if (before) rows[0]?.querySelector("a")?.focus();
    before = found[PAGE - 1]?.updated;
    more.hidden = found.length <= PAGE;
  }

  const onclick = oneAtATime(() => addPage().catch(refuse));
  const more = button(null, _("Show earlier games"), { onclick });
  await addPage();
  const nothing = html("p", { class: "empty" }, _("Games that you finish will be listed here."));
  main.className = "sheet history";
  main.append(html("h1", {}, _("Your games")), list.firstChild ? list : nothing, refusal, more);
}

/**
 * @param {Game} game
 * @param {Listed} table
 * @param {(error: unknown) => void} refuse
 */
function row(game, table, refuse) {
  const { id, seats, result, updated } = table;
  const you = seats.length > 1 ? null : seats[0].seat;
  const winner = result?.winner ?? null;
  const points = result?.scores ?? [];
  const [first, second] = you === 1 ? [...points].reverse() : points;
  const won = you !== null && you === winner;
  const outcome = won ? _("You won") : verdict(table, winner, you);
  const scores = game.score && _("{what}: {first} to {second}", { what: game.score, first, second });
  const download = () => downloadRecord(table, seats[0].token).catch(refuse);
  const actions = [
    game.coach && linkButton("bulb", _("Review"), { href: `/review/${id}` }),
    linkButton("film", _("Replay"), { href: `/replay/${id}` }),
    button("download", _("Record"), { class: "quiet", onclick: download }),
  ];
  return html(
    "li",
    {},
    coverOf(game),
    html(
      "div",
      {},
      html("h2", {}, game.title),
      html("p", {}, against(table)),
      html("time", { datetime: updated }, howLongAgo(updated)),
    ),
    html(
      "div",
      { class: "outcome" },
      html("strong", {}, you === null || table.counts ? outcome : _("Not counted")),
      html("p", {}, table.ending ? reason({ ...table, news: [] }, you) : scores),
    ),
    table.closed_until
      ? html("p", {}, closedNote(table.closed_until))
      : html("div", { class: "actions" }, ...actions),
  );
}
