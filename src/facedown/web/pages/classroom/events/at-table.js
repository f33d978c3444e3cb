// The strip above an event's table: time left, rank and points. It leads on to the next game.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { go } from "../../../shell/router.js";
import { setText } from "../connection.js";
import { loadStyles } from "../frame.js";
import { countdown } from "./countdown.js";
import { watchNews } from "./news.js";
import { pauseButton } from "./pause.js";
import { redirector } from "./redirect.js";
import { hasResult, pointsLabel, whatNext } from "./words.js";

/** @import {EventNews} from "./news.js" */

// How long a result stays on the screen at least.
const RESULT_MS = 3000;

/**
 * @param {HTMLElement} main The table page.
 * @param {AbortSignal} signal
 * @param {string} classId
 * @param {string} eventId
 * @param {string} tableId
 * @param {string} token
 */
export async function showEventAtTable(main, signal, classId, eventId, tableId, token) {
  const schoolClass = { path: `/classes/${classId}`, token };
  const clock = countdown(signal);
  const pause = pauseButton(schoolClass);
  const [rank, points] = [html("b"), html("span")];
  const next = html("p", { class: "next", role: "status" });
  const strip = html(
    "aside",
    { class: "event-strip", "aria-label": _("Live event") },
    clock.element,
    html("p", { class: "own" }, rank, " ", points),
    pause.element,
    next,
    pause.refusal,
    clock.warning,
  );
  const redirect = redirector((path) => go(path, { replace: true }), signal);
  /** @type {EventNews | undefined} */
  let news;
  let wasLive = false;
  /** @type {number | undefined} */
  let resultShown;

  function draw() {
    if (main.dataset.state === "over") resultShown ??= performance.now();
    if (!news?.event) return;
    const { event, me } = news;
    const isLive = event.phase !== "finished";
    wasLive ||= isLive;
    strip.hidden = !wasLive && event.id !== eventId;
    const facts = { rank: me?.rank ?? 0, total: event.players };
    setText(rank, me && hasResult(me) ? _("Rank {rank} of {total}", facts) : "");
    setText(points, me ? pointsLabel(me.points) : "");
    pause.draw(event, me);
    // The news may come before the board has shown the last move.
    if (resultShown === undefined || me?.table === tableId) {
      const isLast = event.phase === "running" && me?.paused;
      return setText(next, isLast ? _("Your break starts after this game.") : "");
    }
    setText(next, whatNext(event, me));
    const ended = wasLive && !isLive ? `${schoolClass.path}/events/${event.id}` : null;
    redirect(me?.table ? `/play/${me.table}` : ended, resultShown + RESULT_MS - performance.now());
  }

  // The table page has its own notice for a lost connection.
  watchNews(
    schoolClass,
    signal,
    { onStatus() {}, onDenied: () => (strip.hidden = true) },
    (latest) => {
      news = latest;
      if (news.event) clock.set(news.event);
      draw();
    },
  );
  const observer = new MutationObserver(draw);
  observer.observe(main, { attributeFilter: ["data-state"] });
  signal.addEventListener("abort", () => {
    observer.disconnect();
    strip.remove();
  });
  await loadStyles("events/events.css");
  if (!signal.aborted) main.before(strip);
}
