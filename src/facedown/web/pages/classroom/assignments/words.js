// Losses, marks and games' results, as text.

import { _, currentLanguage, pgettext } from "../../../language.js";

/** @typedef {import("../../../api-docs/schemas.js").JudgedGame} JudgedGame */

/**
 * @param {number} loss
 * @param {boolean} percent
 */
export function lossText(loss, percent) {
  const style = percent ? "percent" : "decimal";
  return loss.toLocaleString(currentLanguage(), { style, maximumSignificantDigits: 3 });
}

/**
 * The columns of a `sortableTable` for students' marks.
 * @param {string[]} titles
 * @returns {import("../table.js").Column<{marks: (number | null)[]}>[]}
 */
export function markColumns(titles) {
  const { format } = new Intl.NumberFormat(currentLanguage(), { maximumFractionDigits: 3 });
  return titles.map((title, at) => ({
    title,
    numeric: true,
    value: ({ marks }) => marks[at],
    cell: ({ marks }) => (marks[at] === null ? "–" : format(marks[at])),
  }));
}

/**
 * @param {JudgedGame} game
 * @param {boolean} percent
 */
export function resultText({ outcome, loss, reviewing }, percent) {
  const outcomes = {
    won: pgettext("one game's result", "Won"),
    tied: pgettext("one game's result", "Tied"),
    lost: pgettext("one game's result", "Lost"),
  };
  return [
    outcome && outcomes[outcome],
    loss !== null && _("Loss a move: {loss}", { loss: lossText(loss, percent) }),
    reviewing && _("Being reviewed"),
  ]
    .filter(Boolean)
    .join(" · ");
}
