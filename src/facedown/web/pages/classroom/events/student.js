// A student's view of an event, between games and at its end.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { coverOf } from "../../../lib/games.js";
import { button, linkButton, oneAtATime } from "../../../shell/controls.js";
import { showRules } from "../../../shell/dialogs.js";
import { go } from "../../../shell/router.js";
import { standingsList } from "../../../standings/standings.js";
import { connectionNotice, setText } from "../connection.js";
// Loaded ahead, so that the strip appears with the board and does not push it down later.
import "./at-table.js";
import { countdown } from "./countdown.js";
import { watchNews } from "./news.js";
import { pauseButton } from "./pause.js";
import { redirector } from "./redirect.js";
import { entryOf, hasResult, kindLabel, kindRules, whatNext } from "./words.js";

/** @import {EventStandings, LiveEvent} from "../../../api-docs/schemas.js" */
/** @import {EventNews} from "./news.js" */
/** @import {Game} from "../../../lib/games.js" */
/** @import {LoadedClass} from "../frame.js" */

const LEADERS = 5;

/**
 * Keeps a student present, and takes them to their table, or to an event that has started.
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 * @param {LoadedClass} loaded
 * @param {(news: EventNews) => void} [onNews]
 */
export function followEvents(main, signal, loaded, onNews) {
  const redirect = redirector((path) => go(path, { replace: true }), signal);
  watchNews(loaded, signal, connectionNotice(main), (news) => {
    const { event, me } = news;
    const live = event && event.phase !== "finished" ? `${loaded.path}/events/${event.id}` : null;
    redirect(me?.table ? `/play/${me.table}` : live === location.pathname ? null : live);
    onNews?.(news);
  });
}

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 * @param {LoadedClass} loaded
 * @param {Game} game
 * @param {EventStandings} first
 */
export function showToStudent(main, signal, loaded, game, first) {
  const { id, kind, options } = first.event;
  const clock = countdown(signal);
  const pause = pauseButton(loaded);
  const next = html("p", { class: "next", role: "status" });
  const figures = html("dl", { class: "figures" });
  const leaders = standingsList(_("Standings"));
  const lastGame = linkButton("film", _("Your last game"), {});
  const rules = oneAtATime(() => showRules(game, options));

  /**
   * @param {LiveEvent} event
   * @param {Omit<EventNews, "event">} news
   */
  function draw(event, { me, leaders: best }) {
    clock.set(event);
    pause.draw(event, me);
    setText(next, whatNext(event, me));
    figures.replaceChildren(...(me ? ownFigures(event, me) : []));
    const listed = me && !best.some(({ id }) => id === me.id) ? [...best, me] : best;
    const entries = listed.map((standing) => entryOf(standing, event));
    leaders.draw(
      entries.map((entry) => (entry.id === me?.id ? { ...entry, style: "own" } : entry)),
    );
    lastGame.hidden = event.phase !== "finished" || !me?.last_table;
    lastGame.href = `/play/${me?.last_table}`;
  }

  main.append(
    html(
      "div",
      { class: "pair event" },
      html(
        "section",
        { class: "panel" },
        eventHeading(game, first.event, clock.element),
        next,
        figures,
        html(
          "div",
          { class: "actions" },
          pause.element,
          lastGame,
          button("book", _("Rules"), { onclick: rules }),
        ),
        pause.refusal,
        clock.warning,
      ),
      html(
        "section",
        { class: "panel" },
        html("h2", {}, _("Standings")),
        leaders.element,
        html("p", { class: "note" }, kindRules(kind)),
      ),
    ),
  );
  draw(first.event, { me: first.me, leaders: first.standings.slice(0, LEADERS) });
  followEvents(main, signal, loaded, (news) => news.event?.id === id && draw(news.event, news));
}

/**
 * @param {Game} game
 * @param {LiveEvent} event
 * @param {HTMLElement} clock
 */
export function eventHeading(game, { kind }, clock) {
  const title = html("hgroup", {}, html("h2", {}, game.title), html("p", {}, kindLabel(kind)));
  return html("header", { class: "event-heading" }, coverOf(game), title, clock);
}

/**
 * @param {LiveEvent} event
 * @param {NonNullable<EventNews["me"]>} me
 */
function ownFigures({ kind, players }, me) {
  const figures = [
    [_("Rank"), hasResult(me) ? `${me.rank} / ${players}` : "–"],
    [_("Points"), me.points],
    kind === "pairs"
      ? [_("Games"), me.wins + me.draws + me.defeats]
      : [_("Loss a move"), me.loss_text ?? "–"],
  ];
  return figures.map(([term, figure]) =>
    html("div", {}, html("dt", {}, term), html("dd", {}, figure)),
  );
}
