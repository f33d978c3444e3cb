// What the page adds at a table that a teacher has set, or that is a daily challenge's.

import { _ } from "../../language.js";
import { linkButton } from "../../shell/controls.js";

/** @import {Table} from "../../types.js" */

/**
 * The ids of the class and its live event, if the table is one of an event's.
 * @param {Pick<Table, "back">} table
 */
export function eventOf({ back }) {
  const [, classId, eventId] = /^\/classes\/([^/]+)\/events\/([^/]+)$/.exec(back ?? "") ?? [];
  return eventId ? { classId, eventId } : null;
}

/**
 * Whether the opponent is a bot of a class's ladder. Unlike a set game, this one may be repeated.
 * @param {Pick<Table, "back">} table
 */
export function isFromLadder({ back }) {
  return back?.endsWith("/ladder") ?? false;
}

/** @param {Pick<Table, "back">} table */
export function isDaily({ back }) {
  return back?.startsWith("/daily/") ?? false;
}

/**
 * @param {Pick<Table, "back">} table
 * @param {Record<string, string>} [attributes]
 */
export function backLink(table, attributes) {
  if (!table.back) return null;
  if (isDaily(table)) {
    return linkButton("back", _("Daily challenge"), { href: "/daily", ...attributes });
  }
  let label = _("Back to the assignment");
  if (eventOf(table)) label = _("Back to the event");
  if (isFromLadder(table)) label = _("Back to the ladder");
  return linkButton("back", label, { href: table.back, ...attributes });
}

/** @param {string} until */
export function closedNote(until) {
  const style = /** @type {const} */ ({ dateStyle: "medium", timeStyle: "short" });
  const time = new Date(until).toLocaleString(document.documentElement.lang, style);
  return _("Others play this same game, so it stays closed until {time}.", { time });
}
