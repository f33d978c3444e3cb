// The screen at /classes/{class}/events/{event}/projector. The event `next` is the one to come: its
// screen shows the join code and who is here. The projector follows each event that starts.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { causeOf, get } from "../../../lib/api.js";
import { gameNamed } from "../../../lib/games.js";
import { setTitle } from "../../../shell/header.js";
import { go } from "../../../shell/router.js";
import { pagedStandings } from "../../../standings/paged.js";
import { loadBoard } from "../../table/board-host.js";
import { connectionNotice, NO_NOTICE, setText } from "../connection.js";
import { loadClass } from "../frame.js";
import { poll } from "../poll.js";
import { setNicknames, wantsNicknames, watchNicknames } from "../projector/nicknames.js";
import { projectorStage } from "../projector/stage.js";
import { countdown } from "./countdown.js";
import { featuredGame } from "./featured.js";
import { joinCard } from "./join-card.js";
import { mistakePanel } from "./mistake-panel.js";
import { watchNews } from "./news.js";
import { podium } from "./podium.js";
import { entryOf, phaseLabel, presentLabel } from "./words.js";

/** @import {Attendance, Projector} from "../../../api-docs/schemas.js" */
/** @import {LoadedClass} from "../frame.js" */

const POLL_MS = 1000;
const SLOW_POLL_MS = 3000;
// So few students need only one column, which leaves more room for the board.
const SHORT_LIST = 16;

/** @type {import("../../../shell/router.js").Screen} */
export async function show(main, signal, classId, eventId) {
  const loaded = await loadClass(classId, "events/projector.css");
  await (eventId === "next"
    ? showArrivals(main, signal, loaded)
    : showEvent(main, signal, loaded, eventId));
  if (signal.aborted) return;
  setTitle(_("Projector"), loaded.schoolClass.name);
  watchNews(loaded, signal, NO_NOTICE, ({ event }) => {
    if (!event || event.id === eventId || event.phase === "finished") return;
    go(`${loaded.path}/events/${event.id}/projector`, { replace: true });
  });
}

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 * @param {LoadedClass} loaded
 */
async function showArrivals(main, signal, loaded) {
  const { schoolClass, path, token } = loaded;
  /** @type {Attendance} */
  let attendance = await get(`${path}/events/present`, token);
  if (signal.aborted) return;
  const stage = projectorStage(main, signal, (wanted) => setNicknames(wanted).then(draw));
  const join = joinCard(loaded);
  const count = html("p");
  const arrivals = pagedStandings(_("Who is here"), signal);

  function draw() {
    const nicknames = wantsNicknames();
    stage.showNicknames(nicknames);
    setText(count, presentLabel(attendance));
    const entries = attendance.present.map(({ id, name, nickname, guest }) => ({
      id,
      name: nicknames ? nickname : name,
      mark: guest ? _("Guest") : "",
    }));
    // In the order of their real names, nicknames would be easy to match to people.
    arrivals.draw(entries.sort((a, b) => a.name.localeCompare(b.name)));
  }

  const title = html("hgroup", {}, html("h1", {}, schoolClass.name), count);
  stage.show("arrivals", html("header", {}, title), arrivals.element, join.element);
  draw();
  watchNicknames(draw, signal);
  poll(
    () => `${path}/events/present`,
    token,
    signal,
    connectionNotice(main),
    (reply) => {
      attendance = reply;
      draw();
      return POLL_MS;
    },
  );
  poll(
    () => path,
    token,
    signal,
    NO_NOTICE,
    ({ join_code: code }) => {
      join.draw(code);
      return SLOW_POLL_MS;
    },
  );
}

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 * @param {LoadedClass} loaded
 * @param {string} eventId
 */
async function showEvent(main, signal, loaded, eventId) {
  const [path, { token }] = [`${loaded.path}/events/${eventId}`, loaded];
  /** @type {Projector} */
  const first = await get(`${path}/projector`, token);
  const game = await gameNamed(first.event.game);
  const mount = await loadBoard(game);
  if (signal.aborted) return;

  // After a failure the switch stays as it was, and the notice of the connection says why.
  const stage = projectorStage(main, signal, (wanted) =>
    setNicknames(wanted, { path, token }).catch(causeOf).then(refresh),
  );
  const clock = countdown(signal);
  const phase = html("p");
  const title = html("hgroup", {}, html("h1", {}, game.title), phase);
  const header = html("header", {}, title, clock.element, clock.warning);
  const legend = first.event.kind === "shared" ? `${_("Loss a move")} · ${_("Points")}` : "";
  const standings = pagedStandings(_("Standings"), signal, legend);
  const join = joinCard(loaded);
  const featured = featuredGame(game, mount, signal);
  const winners = podium();
  const mistake = mistakePanel(loaded, signal);
  let scene = "";
  let query = "";

  /** @param {Projector} reply */
  function draw(reply) {
    const { event } = reply;
    const isFinished = event.phase === "finished";
    const wanted = !isFinished ? "live" : reply.mistake || reply.reviewing ? "mistake" : "podium";
    if (wanted !== scene) {
      const beside = isFinished
        ? [winners.element, mistake.element]
        : [join.element, featured.element];
      stage.show((scene = wanted), header, ...beside, standings.element);
    }
    stage.showNicknames(event.nicknames);
    clock.set(event);
    setText(phase, phaseLabel(event));
    const named = new Set(winners.draw(reply.podium).map(({ id }) => id));
    const others = reply.standings.filter(({ id }) => !named.has(id));
    main.classList.toggle("short-list", others.length <= (isFinished ? 0 : SHORT_LIST));
    standings.draw(
      others.map((standing) => entryOf(standing, event)),
      named.size,
    );
    if (isFinished) {
      featured.stop();
      mistake.draw(reply);
      return SLOW_POLL_MS;
    }
    join.draw(reply.join_code);
    featured.draw(reply);
    query = reply.featured ? `?featured=${reply.featured.table.id}` : "";
    return POLL_MS;
  }

  draw(first);
  const refresh = poll(
    () => `${path}/projector${query}`,
    token,
    signal,
    connectionNotice(main),
    draw,
  );
}
