// A teacher's view of an event: time left, the controls, and everyone's results under real names.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { causeOf, post } from "../../../lib/api.js";
import { button, linkButton, oneAtATime } from "../../../shell/controls.js";
import { confirmed } from "../../../shell/dialogs.js";
import { connectionNotice, setText } from "../connection.js";
import { studentName } from "../frame.js";
import { poll } from "../poll.js";
import { nicknamesField, setNicknames } from "../projector/nicknames.js";
import { projectorLink } from "../projector/stage.js";
import { sortableTable } from "../table.js";
import { countdown } from "./countdown.js";
import { eventHeading } from "./student.js";
import { hasResult, kindRules, phaseLabel, statusLabel } from "./words.js";

/** @import {EventStandings, LiveEvent, Standing} from "../../../api-docs/schemas.js" */
/** @import {Game} from "../../../lib/games.js" */
/** @import {LoadedClass} from "../frame.js" */
/** @import {Column} from "../table.js" */

const POLL_MS = 2000;
// After the end, only the losses from late reviews change.
const FINISHED_POLL_MS = 10_000;

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 * @param {LoadedClass} loaded
 * @param {Game} game
 * @param {EventStandings} first
 */
export function showToTeacher(main, signal, { path: classPath, token }, game, first) {
  let { event } = first;
  let listed = "";
  const path = `${classPath}/events/${event.id}`;
  const clock = countdown(signal);
  const phase = html("p", { class: "next" });
  const ended = html("p", { class: "visually-hidden", role: "status" });
  const refusal = html("p", { class: "refusal", role: "alert" });
  const nicknames = nicknamesField((wanted) => attempt(setNicknames(wanted, { path, token })));
  const endLabel = html("span");
  const end = button("flag", "", { onclick: oneAtATime(confirmEnd) });
  const another = linkButton("plus", _("New event"), { href: `${classPath}/events` });
  const table = sortableTable(_("Standings"), columnsFor(event, classPath), []);
  end.append(endLabel);

  /** @param {Promise<unknown>} work */
  async function attempt(work) {
    refusal.textContent = await work.then(() => "", causeOf);
    await refresh();
  }

  async function confirmEnd() {
    const stops = event.phase === "overtime";
    const isSure = await confirmed({
      question: stops ? _("Stop the games in play?") : _("End the event now?"),
      consequence: stops
        ? _("They will count for nobody.")
        : _("No new game will start. Games in play get a little longer to finish."),
      yes: endLabel.textContent ?? "",
      no: _("Keep going"),
    });
    if (isSure) await attempt(post(`${path}/end`, token, { stop_games: stops }));
  }

  /** @param {EventStandings} reply */
  function draw(reply) {
    const isFinished = reply.event.phase === "finished";
    if (isFinished && event.phase !== "finished") ended.textContent = _("The event is over.");
    event = reply.event;
    clock.set(event);
    setText(phase, phaseLabel(event));
    setText(endLabel, event.phase === "overtime" ? _("Stop the games") : _("End now"));
    [end.hidden, another.hidden] = [isFinished, !isFinished];
    nicknames.box.checked = event.nicknames;
    const rows = JSON.stringify(reply.standings);
    if (rows !== listed) table.update(reply.standings);
    listed = rows;
    return isFinished ? FINISHED_POLL_MS : POLL_MS;
  }

  const projector = projectorLink(path);
  projector.classList.add("primary");
  main.append(
    html(
      "section",
      { class: "panel event" },
      eventHeading(game, event, clock.element),
      phase,
      html("div", { class: "actions" }, projector, end, another, nicknames.element),
      refusal,
      clock.warning,
      ended,
    ),
    html(
      "section",
      {},
      html("h2", {}, _("Standings")),
      html("p", { class: "note" }, kindRules(event.kind)),
      table.element,
    ),
  );
  draw(first);
  const refresh = poll(() => path, token, signal, connectionNotice(main), draw);
}

/**
 * @param {LiveEvent} event
 * @param {string} classPath
 * @returns {Column<Standing>[]}
 */
function columnsFor({ kind, phase }, classPath) {
  /** @type {(Column<Standing> | false)[]} */
  const columns = [
    {
      title: _("Player"),
      value: (row) => row.name,
      cell: (row) => studentName(row, `${classPath}/students/${row.id}`),
    },
    { title: _("Rank"), value: (row) => (hasResult(row) ? row.rank : null), numeric: true },
    { title: _("Points"), value: (row) => row.points, numeric: true },
    kind === "shared" && {
      title: _("Loss a move"),
      value: (row) => row.loss,
      cell: (row) => row.loss_text,
      numeric: true,
    },
    { title: _("Won"), value: (row) => row.wins, numeric: true },
    { title: _("Tied"), value: (row) => row.draws, numeric: true },
    { title: _("Lost"), value: (row) => row.defeats, numeric: true },
    phase !== "finished" && { title: _("Now"), value: (row) => statusLabel(row.status) },
  ];
  return columns.filter((column) => column !== false);
}
