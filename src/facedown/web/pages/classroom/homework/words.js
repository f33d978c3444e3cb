// A bot's status, grade and scores, as text.

import { html } from "../../../dom.js";
import { _, currentLanguage, pgettext } from "../../../language.js";

/** @typedef {import("../../../api-docs/schemas.js").BotVersion["status"]} Status */

/** @param {Status | null} status Null before the first upload. */
export function statusLabel(status) {
  if (!status) return _("No upload");
  return {
    waiting: pgettext("an uploaded bot", "In the queue"),
    checking: pgettext("an uploaded bot", "Being checked"),
    faulty: pgettext("an uploaded bot", "Does not work"),
    grading: pgettext("an uploaded bot", "Being graded"),
    graded: pgettext("an uploaded bot", "Graded"),
    skipped: pgettext("an uploaded bot", "Replaced"),
  }[status];
}

/** @param {Status | null} status */
export function statusBadge(status) {
  const tone = status === "graded" ? "good" : status === "faulty" ? "bad" : "";
  return html("span", { class: `badge ${tone}` }, statusLabel(status));
}

/** @param {number} number */
export function versionLabel(number) {
  return _("Version {number}", { number });
}

export function gradeTitle() {
  return pgettext("a student's", "Grade");
}

/** @param {number} grade */
export function gradeText(grade) {
  return grade.toLocaleString(currentLanguage(), { maximumFractionDigits: 2 });
}

/** @param {number} grade */
export function gradeLine(grade) {
  return _("{label}: {text}", { label: gradeTitle(), text: gradeText(grade) });
}

/**
 * It has the decimal by which a threshold is decided, so that 49.6% is not shown as 50%.
 * @param {number} share
 */
export function percent(share) {
  return share.toLocaleString(currentLanguage(), { style: "percent", maximumFractionDigits: 1 });
}

/** @param {number} bytes */
export function sizeText(bytes) {
  const [unit, size] = bytes < 2 ** 20 ? ["kilobyte", 2 ** 10] : ["megabyte", 2 ** 20];
  const style = /** @type {const} */ ({ style: "unit", unit, maximumFractionDigits: 1 });
  return Math.max(0.1, bytes / size).toLocaleString(currentLanguage(), style);
}
