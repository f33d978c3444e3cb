// An assignment's card: what it asks, and for a student their progress and the Play button.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { causeOf, post } from "../../../lib/api.js";
import { coverOf, rulesLabel, seatLabels } from "../../../lib/games.js";
import { sitAt } from "../../../lib/identity.js";
import { button, linkButton, oneAtATime } from "../../../shell/controls.js";
import { showRules } from "../../../shell/dialogs.js";
import { go } from "../../../shell/router.js";
import { gradeLine, statusBadge } from "../homework/words.js";
import { nextUntried, resultList } from "../puzzles/marks.js";
import { dateAndTime, deadlineLine } from "./deadline.js";
import { isPlayed, kindOf } from "./kinds.js";
import { resultText } from "./words.js";

/** @import {Child} from "../../../dom.js" */
/** @import {Game} from "../../../lib/games.js" */
/** @import {Assignment} from "./kinds.js" */
/** @typedef {import("../../../api-docs/schemas.js").ListedAssignment} Listed */
/** @typedef {import("../../../api-docs/schemas.js").AssignmentProgress} Progress */

/** @typedef {{games: Game[], path: string, token: string, zone: string}} Context */

/**
 * @param {Assignment} assignment
 * @param {Context} context
 * @param {{badge?: Child, actions: Child[], below?: Child[]}} parts
 */
export function card(assignment, { games, zone }, { badge, actions, below = [] }) {
  const { id, title, task, options, hints, obstacle } = assignment;
  const game = games.find(({ name }) => name === assignment.game);
  const kind = kindOf(assignment);
  const terms = [
    game?.title ?? assignment.game,
    game && rulesLabel(game, assignment),
    game && typeof task.seat === "number" && seatLabels(game, options)[task.seat],
    ...assignment.labels,
    isPlayed(kind) && (hints ? _("Hints allowed") : _("No hints")),
  ];
  const rules =
    game &&
    button("book", _("Rules"), {
      id: `rules-${id}`,
      class: "quiet",
      "aria-describedby": `title-${id}`,
      onclick: oneAtATime(() => showRules(game, options)),
    });
  return html(
    "article",
    { class: "assignment", "aria-labelledby": `title-${id}` },
    html(
      "header",
      {},
      game && coverOf(game),
      html("h3", { id: `title-${id}` }, html("bdi", {}, title)),
      badge,
    ),
    html("p", { class: "goal" }, kind.goal(task, assignment.percent)),
    html("p", {}, terms.filter(Boolean).join(" · ")),
    deadlineLine(assignment.deadline, zone),
    obstacle && html("p", { class: "obstacle" }, obstacle),
    ...below,
    html("div", { class: "actions" }, ...actions, rules),
  );
}

/**
 * @param {Listed} assignment
 * @param {Context} context
 */
export function studentCard(assignment, context) {
  if (kindOf(assignment).isProgram) return botCard(assignment, context);
  if (kindOf(assignment).hasPuzzles) return puzzleCard(assignment, context);
  const { id, is_open, may_play } = assignment;
  const progress = /** @type {Progress} */ (assignment.progress);
  const refusal = html("p", { class: "refusal", role: "alert" });
  const play = oneAtATime(async () => {
    const { path, token } = context;
    try {
      const table = progress.playing ?? (await post(`${path}/assignments/${id}/play`, token)).id;
      sitAt(table, [token]);
      go(`/play/${table}`);
    } catch (error) {
      refusal.textContent = causeOf(error);
    }
  });
  const playButton = button("play", progress.playing ? _("Resume") : _("Play"), {
    id: `play-${id}`,
    class: progress.count < progress.needed ? "primary" : null,
    "aria-describedby": `title-${id}`,
    onclick: play,
  });
  const games = gameList(progress, assignment.percent, ({ table, finished }) => [
    html("a", { id: `game-${id}-${table}`, href: `/play/${table}` }, dateAndTime(finished)),
  ]);
  return card(assignment, context, {
    badge: progressBadge(progress, is_open),
    actions: [(may_play || (is_open && progress.playing)) && playButton],
    below: [games, refusal],
  });
}

/**
 * @param {Listed} assignment
 * @param {Context} context
 */
function botCard(assignment, context) {
  const { id, may_play } = assignment;
  const progress = /** @type {Progress} */ (assignment.progress);
  const { status = null, grade = null } = progress.bot ?? {};
  const isWanted = may_play && progress.count < progress.needed;
  const link = linkButton("code", isWanted ? _("Upload a bot") : _("Your bot"), {
    id: `bot-${id}`,
    href: `${context.path}/bots/${id}`,
    class: isWanted ? "primary" : null,
    "aria-describedby": `title-${id}`,
  });
  return card(assignment, context, {
    badge: statusBadge(status),
    actions: [link],
    below: [grade !== null && html("p", { class: "goal" }, html("b", {}, gradeLine(grade)))],
  });
}

/**
 * @param {Listed} assignment
 * @param {Context} context
 */
function puzzleCard(assignment, context) {
  const { id, is_open, may_play } = assignment;
  const progress = /** @type {Progress} */ (assignment.progress);
  const hrefOf = (/** @type {number} */ number) => `${context.path}/puzzles/${id}/${number}`;
  const solve = linkButton("play", progress.count ? _("Resume") : _("Solve"), {
    id: `play-${id}`,
    href: hrefOf(nextUntried(progress.puzzles)),
    class: "primary",
    "aria-describedby": `title-${id}`,
  });
  return card(assignment, context, {
    badge: progressBadge(progress, is_open),
    actions: [may_play && solve],
    below: [progress.count > 0 && resultList(progress.puzzles, hrefOf)],
  });
}

/**
 * @param {Progress} progress
 * @param {boolean} isOpen
 */
export function progressBadge(progress, isOpen) {
  const { count, needed } = progress;
  if (count === needed) return html("span", { class: "badge good" }, _("Done"));
  const isMissed = !isOpen && !isReviewing(progress);
  const text = _("{count} of {needed} done", { count, needed });
  return html("span", { class: isMissed ? "badge bad" : "badge" }, text);
}

/** @param {Progress | null} progress */
export function isReviewing(progress) {
  return progress?.games.some(({ reviewing }) => reviewing) ?? false;
}

/**
 * Each game's result, and whether it counts or why not.
 * @param {Progress} progress
 * @param {boolean} percent
 * @param {(game: import("./words.js").JudgedGame) => Child[]} links
 */
export function gameList({ games }, percent, links) {
  const items = games.map((game) =>
    html(
      "li",
      { class: game.counts ? "counts" : null },
      html("div", {}, ...links(game), html("span", {}, resultText(game, percent))),
      game.verdict,
    ),
  );
  return items.length > 0 && html("ul", { class: "judged-games" }, ...items);
}
