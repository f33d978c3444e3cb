// What the page adds at a table that a teacher has set.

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
 * @param {Pick<Table, "back">} table
 * @param {Record<string, string>} [attributes]
 */
export function backLink(table, attributes) {
  if (!table.back) return null;
  const label = eventOf(table) ? _("Back to the event") : _("Back to the assignment");
  return linkButton("back", label, { href: table.back, ...attributes });
}

/** @param {string} until */
export function closedNote(until) {
  const style = /** @type {const} */ ({ dateStyle: "medium", timeStyle: "short" });
  const time = new Date(until).toLocaleString(document.documentElement.lang, style);
  return _("Others play this same game, so it stays closed until {time}.", { time });
}
