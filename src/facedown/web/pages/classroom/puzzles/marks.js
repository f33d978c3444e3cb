// How the result of an attempt at a puzzle is shown: by a sign as well as a colour.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";

/**
 * @param {boolean | null} isRight Null if there was no attempt.
 * @param {string} text What follows the sign.
 * @param {import("../../../dom.js").Attributes} attributes
 */
export function resultLink(isRight, text, attributes) {
  const result = isRight === null ? null : isRight ? "right" : "wrong";
  const sign = result && html("b", { "aria-hidden": true }, isRight ? "✓" : "✗");
  const meaning = isRight ? _("Solved") : _("Missed");
  const words = result && html("span", { class: "visually-hidden" }, meaning);
  const marked = { ...attributes, class: "puzzle-result", "data-result": result };
  return html("a", marked, sign, words, " ", text);
}

/**
 * A link to each of a set's puzzles, with a student's result.
 * @param {(boolean | null)[]} results
 * @param {(number: number) => string} hrefOf
 * @param {number} [current]
 */
export function resultList(results, hrefOf, current) {
  const links = results.map((isRight, at) => {
    const attributes = { href: hrefOf(at + 1), "aria-current": at + 1 === current ? "step" : null };
    return html("li", {}, resultLink(isRight, String(at + 1), attributes));
  });
  return html("ol", { class: "puzzle-results", "aria-label": _("Puzzles") }, ...links);
}

/**
 * The number of the first untried puzzle after `current`, going round. 0 if there is none.
 * @param {(boolean | null)[]} results
 */
export function nextUntried(results, current = 0) {
  return results.indexOf(null, current) + 1 || results.indexOf(null) + 1;
}
