// The screen at /classes/{class}/bots/{assignment}/ladder: the standings and the latest games.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { causeOf } from "../../../lib/api.js";
import { coverOf } from "../../../lib/games.js";
import { linkButton } from "../../../shell/controls.js";
import { standingsList } from "../../../standings/standings.js";
import { connectionNotice, redrawer, setText } from "../connection.js";
import { poll } from "../poll.js";
import { nicknamesField, storeNicknames } from "../projector/nicknames.js";
import { projectorLink } from "../projector/stage.js";
import { figuresOf, gameList, openLadder } from "./parts.js";
import { entriesOf, pollInterval, stateLine } from "./words.js";

/** @import {Ladder, LadderStanding} from "../../../api-docs/schemas.js" */

/** @type {import("../../../shell/router.js").Screen} */
export async function show(main, signal, classId, assignmentId) {
  const opened = await openLadder(main, classId, assignmentId);
  const { schoolClass, token, assignment, address, first, game } = opened;
  if (signal.aborted) return;

  const state = html("p");
  const own = html("div");
  const drawOwn = redrawer(
    own,
    (/** @type {[LadderStanding | undefined, number]} */ [bot, total]) => [
      bot && figuresOf(bot, total),
    ],
  );
  const standings = standingsList(_("Standings"));
  const games = gameList(address);
  const refusal = html("p", { class: "refusal", role: "alert" });
  const nicknames = nicknamesField(async (wanted) => {
    const stored = storeNicknames(wanted, { path: address, token });
    refusal.textContent = await stored.then(() => "", causeOf);
    await refresh();
  });

  /** @param {Ladder} ladder */
  function draw(ladder) {
    setText(state, stateLine(ladder));
    nicknames.box.checked = ladder.nicknames;
    drawOwn([ladder.standings.find((standing) => standing.own), ladder.standings.length]);
    standings.draw(entriesOf(ladder.standings, address));
    games.draw(ladder.games);
    return pollInterval(ladder);
  }

  const title = html("h2", {}, _("Ladder"), " · ", html("bdi", {}, first.title));
  const back = linkButton("back", _("Back to the assignment"), { href: assignment });
  const { role } = schoolClass;
  const teachers = role === "teacher" ? [nicknames.element, projectorLink(address)] : [];
  const note = _(
    "A dot is a rating, and its bar the 95% interval. Choose a bot to see its games, or to play it.",
  );
  main.append(
    html(
      "div",
      { class: "toolbar ladder-heading" },
      html("div", {}, coverOf(game), html("hgroup", {}, title, state)),
      ...teachers,
      back,
    ),
    refusal,
    html(
      "div",
      { class: "main-and-aside" },
      html(
        "section",
        { class: "panel ladder whole" },
        own,
        html("h3", {}, _("Standings")),
        html("p", { class: "note" }, note),
        standings.element,
      ),
      html("section", { class: "panel" }, html("h3", {}, _("Latest games")), games.element),
    ),
  );
  draw(first);
  const refresh = poll(() => address, token, signal, connectionNotice(main), draw);
}
