// The screen at /classes/{class}/events, between events. The teacher starts one here, and students
// wait for it. While one is running, everyone is taken to it.

import { html } from "../../../dom.js";
import { _, currentLanguage } from "../../../language.js";
import { get } from "../../../lib/api.js";
import { allGames } from "../../../lib/games.js";
import { icon } from "../../../shell/controls.js";
import { go } from "../../../shell/router.js";
import { NO_NOTICE, setText } from "../connection.js";
import { openClass, studentName } from "../frame.js";
import { poll } from "../poll.js";
import { projectorLink } from "../projector/stage.js";
import { sortableTable } from "../table.js";
import { startForm } from "./start-form.js";
import { followEvents } from "./student.js";
import { kindLabel, presentLabel } from "./words.js";

/** @import {Attendance, LiveEvent} from "../../../api-docs/schemas.js" */
/** @import {Game} from "../../../lib/games.js" */
/** @import {LoadedClass} from "../frame.js" */

const POLL_MS = 2000;

/** @type {import("../../../shell/router.js").Screen} */
export async function show(main, signal, classId) {
  const loaded = await openClass(main, classId, "events", "events/events.css");
  const { schoolClass, path, token } = loaded;
  /** @type {[{events: LiveEvent[]}, Game[]]} */
  const [{ events }, games] = await Promise.all([get(`${path}/events`, token), allGames()]);
  if (signal.aborted) return;
  const live = events.find(({ phase }) => phase !== "finished");
  if (live) return go(`${path}/events/${live.id}`, { replace: true });

  const { role, archived } = schoolClass;
  if (archived) {
    main.append(html("p", { class: "empty" }, _("An archived class has no new events.")));
  } else {
    const heading = html("h2", {}, _("New event"));
    if (role !== "teacher") main.append(waitingPanel());
    else {
      const form = html("section", { class: "panel" }, heading, startForm(loaded, games, signal));
      main.append(presentPanel(signal, loaded), form);
    }
    followEvents(main, signal, loaded);
  }
  if (events.length) main.append(pastEvents(loaded, events, games));
}

function waitingPanel() {
  return html(
    "section",
    { class: "panel event-waiting" },
    icon("clock"),
    html("h2", {}, _("Waiting for the teacher")),
    html("p", {}, _("Keep this page open. Your game will start by itself.")),
  );
}

/**
 * @param {AbortSignal} signal
 * @param {LoadedClass} loaded
 */
function presentPanel(signal, { path, token }) {
  const heading = html("h2", {}, _("Who is here"));
  const count = html("p", {}, "\u00a0");
  // It has a fixed height and scrolls, so that an arrival does not move the form below it.
  const names = html("ul", { class: "present", tabindex: 0, "aria-label": _("Who is here") });
  let listed = "";

  /** @param {Attendance} reply */
  function draw(reply) {
    setText(count, presentLabel(reply));
    const rows = JSON.stringify(reply.present);
    if (rows !== listed) {
      names.replaceChildren(
        ...reply.present.map((student) => html("li", {}, studentName(student))),
      );
    }
    listed = rows;
    return POLL_MS;
  }

  poll(() => `${path}/events/present`, token, signal, NO_NOTICE, draw);
  return html(
    "section",
    { class: "panel" },
    html(
      "div",
      { class: "toolbar" },
      html("hgroup", {}, heading, count),
      projectorLink(`${path}/events/next`),
    ),
    html(
      "p",
      { class: "note" },
      _(
        "Students are here once they open this tab of the class, or scan the projector's code. Latecomers join as they arrive.",
      ),
    ),
    names,
  );
}

/**
 * @param {LoadedClass} loaded
 * @param {LiveEvent[]} events
 * @param {Game[]} games
 */
function pastEvents({ path, schoolClass }, events, games) {
  const { format } = new Intl.DateTimeFormat(currentLanguage(), {
    dateStyle: "medium",
    timeStyle: "short",
    timeZone: schoolClass.time_zone,
  });
  const title = _("Past events");
  const table = sortableTable(
    title,
    [
      {
        title: _("Date"),
        cell: ({ id, started }) =>
          html("a", { href: `${path}/events/${id}` }, format(new Date(started))),
      },
      {
        title: _("Game"),
        cell: ({ game }) => games.find(({ name }) => name === game)?.title ?? game,
      },
      { title: _("Kind of event"), cell: ({ kind }) => kindLabel(kind) },
      { title: _("Players"), cell: ({ players }) => players, numeric: true },
    ],
    events,
  );
  return html("section", {}, html("h2", {}, title), table.element);
}
