// The wording that an event's screens share.

import { _, ngettext, pgettext } from "../../../language.js";

/** @import {Attendance, LiveEvent, Standing} from "../../../api-docs/schemas.js" */
/** @import {EventNews} from "./news.js" */
/** @import {Entry} from "../../../standings/standings.js" */

/** @param {LiveEvent["kind"]} kind */
export function kindLabel(kind) {
  return kind === "pairs" ? _("Against each other") : _("Same luck for all");
}

/** @param {LiveEvent["kind"]} kind */
export function kindRules(kind) {
  return kind === "pairs"
    ? _(
        "A win is 2 points and a tie is 1. Whoever finishes gets a new opponent, and an odd one out plays the computer.",
      )
    : _(
        "Everyone plays one game against the computer, with the same luck. The result ranks first, and then the smallest loss a move.",
      );
}

/** @param {LiveEvent} event */
export function phaseLabel({ phase, playing }) {
  if (phase === "finished") return _("Final standings");
  if (phase === "overtime") return _("Time is up. Games in play may finish.");
  return ngettext("{count} game in play", "{count} games in play", playing);
}

/** @param {number} count */
export function pointsLabel(count) {
  return ngettext("{count} point", "{count} points", count);
}

/** @param {Standing} standing */
export function hasResult({ wins, draws, defeats }) {
  return wins + draws + defeats > 0;
}

/** @param {Standing["status"]} status */
export function statusLabel(status) {
  return {
    playing: pgettext("a student in an event", "Playing"),
    waiting: pgettext("a student in an event", "Waiting"),
    paused: pgettext("a student in an event", "Paused"),
    away: pgettext("a student in an event", "Away"),
    absent: pgettext("a student in an event", "Offline"),
    done: pgettext("a student in an event", "Finished"),
    barred: pgettext("a student in an event", "Must sign in"),
  }[status];
}

/**
 * What is happening to a student who is between games.
 * @param {LiveEvent} event
 * @param {EventNews["me"]} me
 */
export function whatNext({ phase, kind }, me) {
  if (phase === "finished") return _("The event is over.");
  if (me?.table) return _("Your game is starting…");
  if (phase === "overtime") return _("Time is up. Games in play may finish.");
  if (me?.status === "done") return _("You have played your game. Wait for the event to end.");
  if (me?.status === "barred")
    return _("Sign in to play this deal. Your teacher can give you an account.");
  if (me?.status === "paused") return _("You are taking a break, and get no new game.");
  if (me?.status === "away") return _("You seem to be away, so you get no new game.");
  return kind === "pairs" ? _("Finding you an opponent…") : _("Your game is starting…");
}

/**
 * @param {Standing} standing
 * @param {LiveEvent} event
 * @returns {Entry}
 */
export function entryOf(standing, { phase }) {
  const { id, name, guest, rank, points, loss_text: loss, status } = standing;
  const isOut = phase === "running" && ["paused", "away", "absent", "barred"].includes(status);
  return {
    id,
    name,
    rank: hasResult(standing) ? rank : null,
    mark: guest ? _("Guest") : "",
    score: String(points),
    detail: loss ?? "",
    style: isOut ? "absent" : undefined,
  };
}

/** @param {Attendance} attendance */
export function presentLabel({ present, students }) {
  return _("Present: {count} of {total}", { count: present.length, total: students });
}
