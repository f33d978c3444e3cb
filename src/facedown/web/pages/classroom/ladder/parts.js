// What a ladder's screens share: opening one, a bot's figures, and a list of games.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { get } from "../../../lib/api.js";
import { gameNamed } from "../../../lib/games.js";
import { icon } from "../../../shell/controls.js";
import { setTitle } from "../../../shell/header.js";
import { redrawer } from "../connection.js";
import { openClass } from "../frame.js";
import { marginText, nameOf } from "./words.js";

/** @import {Ladder, LadderGame, LadderStanding} from "../../../api-docs/schemas.js" */

export const STYLES = "ladder/ladder.css";

/**
 * Puts the class's heading into `main`, and fetches the ladder.
 * @param {HTMLElement} main
 * @param {string} classId
 * @param {string} assignmentId
 */
export async function openLadder(main, classId, assignmentId) {
  const { schoolClass, path, token } = await openClass(main, classId, "assignments", STYLES);
  const assignment = `${path}/bots/${assignmentId}`;
  const address = `${assignment}/ladder`;
  /** @type {Ladder} */
  const first = await get(address, token);
  if (main.isConnected) setTitle(_("Ladder"), first.title);
  return { schoolClass, token, assignment, address, first, game: await gameNamed(first.game) };
}

/**
 * A bot's rank, rating and games, in large type.
 * @param {LadderStanding} standing
 * @param {number} total How many are on the ladder.
 */
export function figuresOf(standing, total) {
  const { rank, rating, previous, games } = standing;
  const gain = rating === null || previous === null ? 0 : rating - previous;
  const change = gain > 0 ? `▲ ${gain}` : `▼ ${-gain}`;
  const figures = [
    [_("Rank"), rank === null ? "–" : `${rank} / ${total}`],
    [`${_("Rating")} ${marginText(standing)}`, rating ?? "–"],
    gain ? [_("Since the last version"), change] : [_("Games"), games],
  ];
  const items = figures.map(([term, figure]) =>
    html("div", {}, html("dt", {}, term), html("dd", {}, figure)),
  );
  return html("dl", { class: "figures" }, ...items);
}

/**
 * Games as links to their replays. While the reader is in the list it stands still, since a new
 * game would push another link under the pointer.
 * @param {string} address The ladder's.
 */
export function gameList(address) {
  const element = html("div");
  const redraw = redrawer(element, (/** @type {LadderGame[]} */ games) => [
    games.length
      ? html("ul", { class: "ladder-games" }, ...games.map((game) => gameRow(game, address)))
      : html("p", { class: "empty" }, _("No game has been played yet.")),
  ]);
  const inUse = matchMedia("(hover: hover)").matches
    ? "a:hover, a:focus-visible"
    : "a:focus-visible";
  return {
    element,
    /** @param {LadderGame[]} games */
    draw: (games) => element.querySelector(inUse) || redraw(games),
  };
}

/**
 * @param {LadderGame} game
 * @param {string} address
 */
function gameRow({ id, players, winner, forfeit }, address) {
  const [first, second] = players.map((player, seat) =>
    html("bdi", { class: seat === winner ? "winner" : null }, nameOf(player)),
  );
  const score = winner === null ? "½–½" : winner ? "0–1" : "1–0";
  const result = html("span", {}, " ", score, " ", forfeit && html("small", {}, _("Forfeit")));
  const link = { id: `game-${id}`, href: `${address}/games/${id}`, title: _("Watch replay") };
  return html("li", {}, html("a", link, first, result, second, icon("film")));
}
