// What the daily challenge's screens share: the player's day, and their streak.

import { html } from "../../dom.js";
import { ngettext } from "../../language.js";
import { noAnswer } from "../../lib/api.js";
import { getAs, ownHolder } from "../../lib/identity.js";
import { loadStyleSheet } from "../../lib/stylesheets.js";

/** @typedef {import("../../api-docs/schemas.js").DailyToday} DailyToday */

/** In minutes. It is read for each request, since summer time or a journey changes it. */
export function utcOffset() {
  return -new Date().getTimezoneOffset();
}

/** @returns {Promise<DailyToday | null>} Null for a visitor, who is not made a guest for this. */
export async function readToday() {
  const holder = ownHolder();
  return holder ? getAs(holder, `/daily?utc_offset=${utcOffset()}`) : null;
}

/** @param {number} count */
export function streakText(count) {
  return ngettext("{count} day in a row", "{count} days in a row", count);
}

/** @param {(string | false | 0 | null | undefined)[]} facts Short ones, which wrap whole. */
export function factSpans(facts) {
  return facts.flatMap((fact) => (fact ? [html("span", {}, fact), " "] : []));
}

/** @param {string} [day] A date in ISO 8601, or else today. */
export function dayText(day) {
  const date = day ? new Date(`${day}T12:00`) : new Date();
  return date.toLocaleDateString(document.documentElement.lang, { dateStyle: "long" });
}

export function loadStyles() {
  return loadStyleSheet("/static/pages/daily/daily.css", noAnswer().message);
}
