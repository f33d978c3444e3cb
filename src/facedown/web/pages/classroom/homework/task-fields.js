// A bot assignment's part of the teacher's form.

import { isLevelName, levelName } from "../../../coach/levels.js";
import { html } from "../../../dom.js";
import { _, joinList } from "../../../language.js";
import { causeOf, get, Refusal } from "../../../lib/api.js";
import { switchField, textField } from "../../home/fields.js";
import { MOVE_SECONDS, supportNotices } from "./parts.js";
import { gradeTitle } from "./words.js";

/** @import {Assignment, BotSupport} from "../../../api-docs/schemas.js" */
/** @import {Context, Fields} from "../assignments/kinds.js" */
/** @typedef {{level: string, score: number, grade: number | null}} Threshold */

const EVEN = 50; // The score, in percent, of a bot that is as strong as the level.

/**
 * @param {Context} context
 * @param {Assignment} [assignment] If it is already set.
 * @returns {Fields}
 */
export function botFields({ path, token, games }, assignment) {
  const task = /** @type {{ladder?: boolean, thresholds?: Threshold[]}} */ (assignment?.task ?? {});
  const support = html("div", { class: "bot-support", role: "status" });
  const seconds = textField(_("Seconds for each move"), {
    name: "move_seconds",
    type: "number",
    required: true,
    min: 0.1,
    max: MOVE_SECONDS,
    step: "any",
    value: MOVE_SECONDS,
  });
  const ladder = switchField("ladder", _("Rate the bots on a ladder"));
  const thresholds = thresholdsField(task.thresholds ?? []);
  ladder.write(task.ladder ?? true);
  let [game, isAsked] = ["", !!assignment];

  /** @param {{game: string}} rules */
  async function follow(rules) {
    if (game !== rules.game) {
      game = rules.game;
      const agents = games.find(({ name }) => name === game)?.agents ?? [];
      thresholds.offer(agents.map(({ name }) => name).filter((x) => isLevelName(levelName(x))));
    }
    if (isAsked) return;
    isAsked = true;
    try {
      support.replaceChildren(...describe(await get(`${path}/bot-support`, token)));
    } catch (error) {
      isAsked = false; // So that the next click asks again.
      support.replaceChildren(causeOf(error));
    }
  }

  function read() {
    const changeable = { ladder: ladder.read(), thresholds: thresholds.read() };
    return assignment ? changeable : { ...changeable, move_seconds: Number(seconds.read()) };
  }

  if (assignment) follow(assignment);
  const fields = [support, !assignment && seconds.element, ladder.element, thresholds.element];
  return { element: html("div", { class: "options" }, ...fields), read, follow };
}

/** @param {BotSupport} support */
function describe(support) {
  const ready = support.languages.filter(({ missing }) => !missing).map(({ title }) => title);
  const text = _("Students can write in {languages}.", {
    languages: joinList(ready, "disjunction"),
  });
  const notes = support.obstacle ? [] : [html("p", { class: "note" }, text)];
  return [...notes, ...supportNotices(support)];
}

/** @param {Threshold[]} saved */
function thresholdsField(saved) {
  const isOn = switchField("own-grades", _("Grade by my own thresholds"));
  const body = html("tbody");
  const titles = [_("Level"), _("Lowest score, %"), gradeTitle()];
  const head = html("tr", {}, ...titles.map((title) => html("th", { scope: "col" }, title)));
  const table = html("table", {}, html("thead", {}, head), body);
  const rule = _(
    "A bot gets the highest grade whose score it reaches. A row with no grade is left out.",
  );
  const own = html("fieldset", { class: "thresholds" }, table, html("p", { class: "note" }, rule));
  /** @type {ReturnType<typeof thresholdRow>[]} */
  let rows = [];
  // Disabled as well, so that a hidden field cannot keep the form from being sent.
  const toggle = () => (own.hidden = own.disabled = !isOn.read());
  isOn.element.addEventListener("change", toggle);
  isOn.write(saved.length > 0);
  toggle();

  return {
    element: html("div", {}, isOn.element, own),

    /** @param {string[]} levels What was typed for any of them stays. */
    offer(levels) {
      const typed = rows.length ? rows.map((row) => row.read()) : saved;
      rows = levels.flatMap((level) => {
        const known = typed.filter((each) => each.level === level);
        return (known.length ? known : [{ level, score: EVEN, grade: null }]).map(thresholdRow);
      });
      body.replaceChildren(...rows.map(({ element }) => element));
    },

    read() {
      if (!isOn.read()) return [];
      const given = rows.map((row) => row.read()).filter(({ grade }) => grade !== null);
      if (!given.length) throw new Refusal(0, _("Give at least one threshold a grade."));
      return given;
    },
  };
}

/** @param {Threshold} threshold */
function thresholdRow({ level, score, grade }) {
  const name = levelName(level);
  /** @type {(text: string, value: number | null) => HTMLInputElement} */
  const field = (text, value) => {
    const label = _("{label}: {text}", { label: name, text });
    return html("input", {
      type: "number",
      min: 0,
      max: 100,
      step: "any",
      value,
      "aria-label": label,
    });
  };
  const inputs = [field(_("Lowest score, %"), score), field(gradeTitle(), grade)];
  inputs[0].required = true;
  const cells = inputs.map((input) => html("td", {}, input));
  return {
    element: html("tr", {}, html("th", { scope: "row" }, name), ...cells),
    /** @returns {Threshold} */
    read: () => ({
      level,
      score: Number(inputs[0].value),
      grade: inputs[1].value ? Number(inputs[1].value) : null,
    }),
  };
}
