// How a judged move is shown: its grade, its card, and its row in the list of all moves.

import { html, setAria } from "../dom.js";
import { _ } from "../language.js";
import { figure } from "./chart.js";
import { gradeOf } from "./graph.js";
import { estimateMark } from "./pictures.js";

/** @import {Judged, Scale} from "./types.js" */

// Chess annotation signs, so that no grade is shown by colour alone.
const SIGNS = { best: "★", good: "✓", inaccuracy: "?!", mistake: "?", blunder: "??" };

/** @param {Judged} move */
export function gradeBadge(move) {
  const sign = move.grade && html("b", { "aria-hidden": true }, SIGNS[move.grade]);
  const words = html("span", {}, gradeOf(move));
  return html("span", { class: "grade", "data-grade": move.grade }, sign, words);
}

/**
 * @param {Judged} move
 * @param {string} title
 * @param {{terse?: boolean}} [how] A terse one does not give the better move away.
 */
export function verdictOf(move, title, { terse = false } = {}) {
  const better = !terse && move.best !== move.move && move.grade !== "best" && move.best_said;
  const facts = [
    [_("Better"), better],
    [_("Loss"), !!move.loss && move.loss_text],
    [_("Luck"), !terse && !!move.luck && move.luck_text],
  ]
    .filter(([, fact]) => fact)
    .map(([term, fact]) => html("div", {}, html("dt", {}, term), html("dd", {}, fact)));
  return html(
    "div",
    { class: "judged", "data-grade": move.grade },
    html("h3", {}, title),
    html(
      "p",
      { class: "headline" },
      html("strong", { class: "said" }, move.said),
      " ",
      gradeBadge(move),
      " ",
      move.loss !== null && !move.exact && estimateMark(),
    ),
    !terse && html("p", { class: "why" }, move.why),
    facts.length > 0 && html("dl", {}, ...facts),
  );
}

/**
 * The graph's data as a table.
 * @param {Judged[]} moves
 * @param {Scale} scale
 * @param {(move: Judged) => void} onPick
 */
export function gradeTable(moves, scale, onPick) {
  /**
   * @param {number | null} value
   * @param {boolean} percent
   */
  const cell = (value, percent, sign = "") =>
    html("td", {}, value !== null && sign + figure(Number(value.toFixed(3)) || 0, percent));
  const rows = moves.map((move) => {
    const pick = { type: "button", title: move.said, onclick: () => onPick(move) };
    const name = html("button", pick, html("small", {}, move.step), " ", move.said);
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, name),
      html("td", {}, gradeBadge(move)),
      cell(move.loss, scale.percent, move.exact ? "" : "≈"),
      cell(move.luck, scale.percent),
      cell(move.standing, scale.standing_percent),
    );
  });
  const titles = [_("Move"), _("Grade"), _("Loss"), _("Luck"), _("Standing")];
  const head = html("tr", {}, ...titles.map((title) => html("th", { scope: "col" }, title)));
  const parts = [html("thead", {}, head), html("tbody", {}, ...rows)];

  return {
    element: html("table", { class: "figures grades" }, ...parts),

    /** @param {number} step */
    draw(step) {
      rows.forEach((row, at) => setAria(row, { current: moves[at].step === step ? "step" : null }));
    },
  };
}
