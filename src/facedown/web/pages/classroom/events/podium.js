// The podium at the end of an event. Players who are level share a step.

import { html } from "../../../dom.js";
import { _, ngettext } from "../../../language.js";
import { icon } from "../../../shell/controls.js";
import { studentName } from "../frame.js";
import { pointsLabel } from "./words.js";

/** @import {Standing} from "../../../api-docs/schemas.js" */

const RANKS = [1, 2, 3];
const NAMES_IN_COLUMN = 3;
const LONG_NAME = 18;

export function podium() {
  const steps = RANKS.map((rank) => html("li", { class: `step-${rank}` }));
  const element = html("ol", { class: "podium", "aria-label": _("Podium") }, ...steps);
  let drawn = "";

  return {
    element,

    /**
     * @param {Standing[]} winners
     * @returns {Standing[]} Those whose names are shown.
     */
    draw(winners) {
      const level = RANKS.map((rank) => winners.filter((winner) => winner.rank === rank));
      if (drawn !== JSON.stringify(winners)) {
        // The steps themselves stay, so that a new name does not restart their animation.
        steps.forEach((step, at) => {
          const columns = Math.ceil(named(level[at]).length / NAMES_IN_COLUMN);
          step.replaceChildren(...stepOf(level[at]));
          step.style.setProperty("--columns", String(columns));
          step.hidden = !columns;
        });
        element.hidden = !winners.length;
        drawn = JSON.stringify(winners);
      }
      return level.flatMap(named);
    },
  };
}

/**
 * A tie leaves the lower steps empty, so a step can have a column of names for each of those.
 * @param {Standing[]} players Of one rank.
 */
function named(players) {
  return players.filter(({ rank }, at) => at < NAMES_IN_COLUMN * (RANKS.length + 1 - rank));
}

/** @param {Standing[]} players Of one rank. */
function stepOf(players) {
  if (!players.length) return [];
  const [{ name, rank, points, loss_text: loss }] = players;
  const size = players.length > 1 ? "several" : name.length > LONG_NAME ? "long" : "";
  const more = players.length - named(players).length;
  const names = html(
    "div",
    { class: `names ${size}` },
    rank === 1 && icon("cup"),
    ...named(players).map((player) => studentName(player)),
    more > 0 && html("small", {}, ngettext("and {count} more", "and {count} more", more)),
  );
  const block = html(
    "div",
    { class: "block" },
    html("b", {}, rank),
    html("span", {}, pointsLabel(points)),
    loss && html("small", {}, `${_("Loss")} ${loss}`),
  );
  return [names, block];
}
