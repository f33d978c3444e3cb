// The day's table, and the choice to be named in it.

import { html } from "../../dom.js";
import { _, pgettext } from "../../language.js";
import { causeOf, request } from "../../lib/api.js";
import { ownName } from "../../lib/identity.js";
import { button, oneAtATime } from "../../shell/controls.js";
import { nameOnce } from "../online/name.js";
import { guestMark } from "../table/names.js";

/** @import {Child} from "../../dom.js" */
/** @import {Game} from "../../lib/games.js" */
/** @import {DailyResult, DailyScore} from "../../api-docs/schemas.js" */

/** @param {DailyScore} score */
export function outcomeText({ outcome, cut_short }) {
  if (cut_short) return _("Given up");
  return {
    won: pgettext("one game's result", "Won"),
    tied: pgettext("one game's result", "Tied"),
    lost: pgettext("one game's result", "Lost"),
  }[outcome];
}

/**
 * @param {string} label
 * @param {string[]} headings
 * @param {{cells: Child[], own?: boolean}[]} rows The first cell is the row's heading.
 */
export function scoreTable(label, headings, rows) {
  const head = headings.map((text) => (text ? html("th", { scope: "col" }, text) : html("td")));
  const body = rows.map(({ cells: [first, ...rest], own }) =>
    html(
      "tr",
      { class: own ? "own" : null },
      html("th", { scope: "row" }, first),
      ...rest.map((cell) => html("td", {}, cell)),
    ),
  );
  return html(
    "table",
    { "aria-label": label },
    html("thead", {}, html("tr", {}, ...head)),
    html("tbody", {}, ...body),
  );
}

/**
 * @param {Game} game
 * @param {DailyResult} result
 */
export function dayTable(game, { rows, unit }) {
  const title = _("The day's table");
  const headings = [_("Player"), _("Result"), ...(unit ? [_("Loss a move")] : [])];
  const lines = rows.map((row) => {
    const name = html("bdi", {}, row.name ?? (row.own ? _("You") : _("Anonymous")));
    const place = html("span", { class: "place" }, row.place ?? "–");
    const score = row.score !== null && html("small", {}, `${game.score}: ${row.score}`);
    const cells = [
      html("span", {}, place, " ", name, " ", row.guest && guestMark()),
      html("span", {}, outcomeText(row), score),
      ...(unit ? [row.loss_text ?? "–"] : []),
    ];
    return { cells, own: row.own };
  });
  return [
    html("h2", {}, title),
    unit && html("p", { class: "note" }, _("The smallest loss comes first, whatever the luck.")),
    scoreTable(title, headings, lines),
  ];
}

/**
 * @param {boolean} isShown
 * @param {string} token
 * @param {() => Promise<void>} onChange
 */
export function nameChoice(isShown, token, onChange) {
  const name = nameOnce();
  const toggle = button(null, "", { type: "submit" });
  const refusal = html("p", { class: "refusal", role: "alert" });

  function draw() {
    toggle.textContent = isShown ? _("Hide my name") : _("Show my name to everyone");
    if (ownName() !== null) name.element?.remove();
  }

  const save = oneAtATime(async () => {
    try {
      await name.save();
      await request("/daily/name", token, { shown: !isShown });
      isShown = !isShown;
      refusal.replaceChildren();
      draw();
      await onChange();
    } catch (error) {
      refusal.textContent = causeOf(error);
    }
  });
  const form = html("form", { class: "naming" }, name.element, toggle, refusal);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    save();
  });
  draw();
  return form;
}
