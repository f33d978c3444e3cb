// Deadlines, as they are typed and shown: in the class's time zone.

import { html } from "../../../dom.js";
import { _, currentLanguage } from "../../../language.js";
import { textField } from "../../home/fields.js";

const WEEK_MS = 7 * 24 * 60 * 60 * 1000;

/**
 * @param {string} moment
 * @param {string} [timeZone] By default, the reader's.
 */
export function dateAndTime(moment, timeZone) {
  /** @type {Intl.DateTimeFormatOptions} */
  const style = { dateStyle: "medium", timeStyle: "short", timeZone };
  return new Date(moment).toLocaleString(currentLanguage(), style);
}

/**
 * A reader in another time zone is also given their own time.
 * @param {string} deadline
 * @param {string} zone
 */
export function deadlineLine(deadline, zone) {
  const [time, own] = [dateAndTime(deadline, zone), dateAndTime(deadline)];
  const text =
    time === own
      ? _("Deadline: {time}", { time })
      : _("Deadline: {time} ({zone}), which is {own} for you", { time, zone, own });
  return html("p", {}, html("time", { datetime: deadline }, text));
}

/**
 * @param {string} zone
 * @param {string} [value] By default, the end of the day a week from now.
 */
export function deadlineField(zone, value = `${dayIn(zone, Date.now() + WEEK_MS)}T23:59`) {
  const attributes = { name: "deadline", type: "datetime-local", required: true, value };
  return textField(_("Deadline"), attributes, zone);
}

/**
 * @param {string} timeZone
 * @param {number} moment
 */
function dayIn(timeZone, moment) {
  /** @type {Intl.DateTimeFormatOptions} */
  const style = { year: "numeric", month: "2-digit", day: "2-digit", timeZone };
  const parts = new Intl.DateTimeFormat("en", style).formatToParts(moment);
  const part = (/** @type {string} */ name) => parts.find(({ type }) => type === name)?.value;
  return ["year", "month", "day"].map(part).join("-");
}
