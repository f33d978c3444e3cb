// The screen at /progress: for each game, results by level, best scores and loss over time.

import { figure, lane, plot } from "../../coach/chart.js";
import { levelName, rungs } from "../../coach/levels.js";
import { html } from "../../dom.js";
import { _, ngettext, pgettext } from "../../language.js";
import { causeOf, get } from "../../lib/api.js";
import { allGames, coverOf } from "../../lib/games.js";
import { tokenFor } from "../../lib/identity.js";
import { button, linkButton } from "../../shell/controls.js";
import { setTitle } from "../../shell/header.js";
import { showSetup } from "../home/setup.js";

/** @import {Outing, Progress} from "../../coach/types.js" */
/** @import {Game} from "../../lib/games.js" */

const ASK_AGAIN_MS = 2000;
const HEADROOM = 1.2;
const OUTCOMES = /** @type {const} */ (["won", "tied", "lost"]);

/** @type {import("../../shell/router.js").Screen} */
export async function showProgress(main, signal) {
  setTitle(_("Your progress"));
  const [games, token] = await Promise.all([allGames(), tokenFor()]);
  const cards = games.map(progressCard);
  const status = html("p", { class: "busy-note", role: "status" });
  const refusal = html("p", { class: "refusal", role: "alert" });
  const nothing = html(
    "section",
    { class: "empty" },
    html("p", {}, _("Finish a game, and your results will be shown here.")),
    linkButton("home", _("Choose a game"), { href: "/", class: "primary" }),
  );

  async function refresh() {
    /** @type {{games: Progress[], pending: number}} */
    const { games: played, pending } = await get("/progress", token);
    cards.forEach((card, at) => card.draw(played.find(({ game }) => game === games[at].name)));
    nothing.hidden = played.length > 0;
    const waiting = ngettext(
      "The coach is still going through {count} game.",
      "The coach is still going through {count} games.",
      pending,
    );
    status.textContent = pending ? waiting : "";
    const refuse = (/** @type {unknown} */ error) => (refusal.textContent = causeOf(error));
    if (pending) setTimeout(() => signal.aborted || refresh().catch(refuse), ASK_AGAIN_MS);
  }

  await refresh();
  const sections = cards.map(({ element }) => element);
  main.className = "sheet progress";
  main.append(html("h1", {}, _("Your progress")), status, refusal, nothing, ...sections);
}

/** @param {Game} game */
function progressCard(game) {
  const element = html("section", { class: "panel", "data-game": game.name, hidden: true });
  let drawn = "";

  /** @param {Progress | undefined} progress */
  function draw(progress) {
    if (!progress || drawn === JSON.stringify(progress)) return;
    drawn = JSON.stringify(progress);
    const controls = () => [...element.querySelectorAll("a, button, summary")];
    const focused = controls().findIndex((one) => one === document.activeElement);
    const open = !!element.querySelector("details[open]");
    element.hidden = false;
    element.replaceChildren(
      heading(game, progress),
      html("div", {}, results(game, progress), bestScores(progress)),
      lossChart(progress),
      html("details", { open }, html("summary", {}, _("Game by game")), gameList(progress)),
    );
    /** @type {HTMLElement | undefined} */ (controls()[focused])?.focus({ preventScroll: true });
  }

  return { element, draw };
}

/**
 * @param {Game} game
 * @param {Progress} progress
 */
function heading(game, { next_level: agent }) {
  const climb =
    agent &&
    button("play", _("Play against {name}", { name: levelName(agent) }), {
      class: "primary",
      onclick: () => showSetup(game, { opponent: agent }),
    });
  return html("header", {}, coverOf(game), html("h2", {}, game.title), climb);
}

/** @param {string | null} agent */
function opponentName(agent) {
  return agent ? levelName(agent) : _("People");
}

function outcomeNames() {
  return {
    won: pgettext("one game's result", "Won"),
    tied: pgettext("one game's result", "Tied"),
    lost: pgettext("one game's result", "Lost"),
  };
}

/**
 * @param {string} kind
 * @param {string[]} titles
 * @param {import("../../dom.js").Child[][]} rows The first cell of each row is its heading.
 */
function table(kind, titles, rows) {
  const heads = titles.map((title) => html("th", { scope: "col" }, title));
  const lines = rows.map(([name, ...cells]) =>
    html("tr", {}, html("th", { scope: "row" }, name), ...cells.map((x) => html("td", {}, x))),
  );
  const head = html("thead", {}, html("tr", {}, ...heads));
  return html("table", { class: `figures ${kind}` }, head, html("tbody", {}, ...lines));
}

/**
 * @param {Game} game
 * @param {Progress} progress
 */
function results(game, { levels }) {
  const rows = levels.map((level) => {
    const mark = level.agent && rungs(game.agents, level.agent);
    const parts = OUTCOMES.map((outcome) => html("i", { class: outcome, "--n": level[outcome] }));
    const split = html("span", { class: "split" }, ...parts);
    const name = html("div", {}, opponentName(level.agent), mark, split);
    return [name, ...OUTCOMES.map((outcome) => level[outcome])];
  });
  return table("results", [_("Opponent"), _("Won"), _("Tied"), _("Lost")], rows);
}

/** @param {Progress} progress */
function bestScores({ best, score: counted }) {
  const rows = best.map(({ rules, score, id }) => [
    html("a", { href: `/replay/${id}` }, rules),
    score,
  ]);
  return best.length > 0 && table("best", [_("Best scores"), counted], rows);
}

/** @param {Progress} progress */
function lossChart({ history, scale }) {
  const judged = history.filter(({ loss }) => loss !== null);
  if (!judged.length) return html("p", { class: "empty" }, _("No game has been graded yet."));
  const top = HEADROOM * Math.max(...judged.map(({ loss }) => loss ?? 0));
  const picture = plot(judged.length, 0, top || 1);
  picture.line(judged.map(({ loss }) => loss));
  const ends = [top ? figure(top, scale.percent) : "", figure(0, scale.percent)];
  const days = [judged[0], judged[judged.length - 1]].map((one) => html("span", {}, dayOf(one)));
  return html(
    "figure",
    { class: "trend" },
    lane(_("Loss a move: {unit}", { unit: scale.unit }), picture.element, ends),
    html("div", { class: "days" }, ...days),
    html("figcaption", {}, _("Each dot is a game. Lower is better.")),
  );
}

/** @param {Progress} progress */
function gameList({ history }) {
  const rows = [...history]
    .reverse()
    .map((played) => [
      html("a", { href: `/review/${played.id}`, title: _("Review") }, dayOf(played)),
      opponentName(played.agent),
      outcomeNames()[played.outcome],
      played.loss_text,
    ]);
  return table("games", [_("Date"), _("Opponent"), _("Result"), _("Loss a move")], rows);
}

/** @param {Outing} played */
function dayOf({ when }) {
  return new Date(when * 1000).toLocaleDateString(document.documentElement.lang, {
    dateStyle: "medium",
  });
}
