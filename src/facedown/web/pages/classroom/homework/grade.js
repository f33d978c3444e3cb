// The grade of the version that counts, how it is made, and the score against each level.

import { levelName, rungs } from "../../../coach/levels.js";
import { html } from "../../../dom.js";
import { _, ngettext } from "../../../language.js";
import { intervalBar } from "../../../standings/standings.js";
import { redrawer } from "../connection.js";
import { feedbackLink } from "./parts.js";
import { gradeText, gradeTitle, percent, versionLabel } from "./words.js";

/** @import {LevelScore, OpenedVersion, StudentBots} from "../../../api-docs/schemas.js" */

/** @param {import("./parts.js").BotContext} context */
export function gradePanel({ address, games }) {
  const element = html("section", { class: "panel bot-grade" });

  /** @param {{game: string, grading: string, version?: OpenedVersion}} facts */
  function build({ game, grading, version }) {
    const agents = games.find(({ name }) => name === game)?.agents ?? [];
    const { grade = null, levels = [], forfeits = 0 } = version ?? {};
    const forfeited = ngettext(
      "It forfeited {count} game.",
      "It forfeited {count} games.",
      forfeits ?? 0,
    );
    return [
      html(
        "header",
        {},
        html("hgroup", {}, html("h3", {}, gradeTitle()), html("p", {}, sourceOfGrade(version))),
        html("p", {}, html("b", {}, grade === null ? "–" : gradeText(grade)), " / 100"),
      ),
      levels.length > 0 && scoreTable(levels, agents),
      !!forfeits && html("p", { class: "caution" }, forfeited),
      html("p", { class: "note" }, grading),
      version?.has_feedback && feedbackLink(version, address, "grade"),
    ];
  }

  const draw = redrawer(element, build);
  return {
    element,

    /** @param {StudentBots} reply */
    draw({ assignment, grading, versions }) {
      const counting = versions.find(({ counts }) => counts);
      draw({
        game: assignment.game,
        grading,
        version: counting && { ...counting, progress: null },
      });
    },
  };
}

/** @param {OpenedVersion} [version] */
function sourceOfGrade(version) {
  if (!version) return _("No version works yet.");
  const { number, grade } = version;
  return grade === null ? _("Version {number} is being graded.", { number }) : versionLabel(number);
}

/**
 * @param {LevelScore[]} levels
 * @param {{name: string}[]} agents
 */
function scoreTable(levels, agents) {
  const rows = levels.map(({ agent, score, low, high }) => {
    const bar = intervalBar();
    bar.draw({ low, middle: score, high });
    const range = _("{low} to {high}", { low: percent(low), high: percent(high) });
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, rungs(agents, agent), " ", levelName(agent)),
      html("td", {}, bar.element, html("small", {}, range)),
      html("td", {}, percent(score)),
    );
  });
  const titles = [_("Level"), _("95% interval"), _("Score")];
  const head = html("tr", {}, ...titles.map((title) => html("th", { scope: "col" }, title)));
  return html(
    "table",
    { class: "level-scores" },
    html("thead", {}, head),
    html("tbody", {}, ...rows),
  );
}
