// The screen at .../ladder/bots/{bot}: one bot's figures and games, and a game against it.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { post, Refusal } from "../../../lib/api.js";
import { coverOf, seatLabels } from "../../../lib/games.js";
import { sitAt } from "../../../lib/identity.js";
import { button, linkButton } from "../../../shell/controls.js";
import { requestForm } from "../../../shell/forms.js";
import { go } from "../../../shell/router.js";
import { radioField } from "../../home/fields.js";
import { connectionNotice, NO_NOTICE, redrawer } from "../connection.js";
import { versionLabel } from "../homework/words.js";
import { poll } from "../poll.js";
import { figuresOf, gameList, openLadder } from "./parts.js";
import { markOf, nameOf, pollInterval } from "./words.js";

/** @import {Ladder, LadderGames, LadderStanding} from "../../../api-docs/schemas.js" */

const GAMES_MS = 5000;

/** @type {import("../../../shell/router.js").Screen} */
export async function show(main, signal, classId, assignmentId, botId) {
  const opened = await openLadder(main, classId, assignmentId);
  const { schoolClass, token, assignment, address, first, game } = opened;
  const find = (/** @type {Ladder} */ { standings }) => standings.find(({ id }) => id === botId);
  if (!find(first)) throw new Refusal(404, _("This bot is not on the ladder."));
  if (signal.aborted) return;

  const [title, figures] = [html("hgroup"), html("div")];
  const drawTitle = redrawer(title, (/** @type {string[]} */ [name, ...facts]) => [
    html("h2", {}, html("bdi", {}, name)),
    html("p", {}, facts.filter(Boolean).join(" · ")),
  ]);
  const drawFigures = redrawer(figures, (/** @type {[LadderStanding, number]} */ [bot, total]) => {
    const { wins, ties, losses } = bot;
    const record = _("Won {wins}, tied {ties}, lost {losses}", { wins, ties, losses });
    return [figuresOf(bot, total), html("p", { class: "record" }, record)];
  });
  const games = gameList(address);
  const seats = seatLabels(game, first.options).map((label, at) => ({ name: String(at), label }));
  const seat = radioField("seat", _("Your seat"), seats);
  seat.write(0);

  async function play() {
    const [opponent, rules] = [find(first)?.agent, { game: game.name, options: first.options }];
    const where = { seat: Number(seat.read()) };
    const table = await (opponent
      ? post("/tables", token, { ...rules, ...where, opponent, private: true })
      : post(`${address}/tables`, token, { ...where, bot: botId }));
    sitAt(table.id, [token]);
    if (!signal.aborted) go(`/play/${table.id}`);
  }

  /** @param {Ladder} ladder */
  function draw(ladder) {
    const bot = find(ladder);
    if (bot) {
      drawTitle([nameOf(bot), markOf(bot), bot.version ? versionLabel(bot.version) : ""]);
      drawFigures([bot, ladder.standings.length]);
    }
    return pollInterval(ladder);
  }

  const { role, archived } = schoolClass;
  const author = role === "teacher" && find(first)?.player_id;
  const start = button("play", _("Play this bot"), { type: "submit", class: "primary" });
  const form = requestForm(play, [seat.element], [start]);
  form.classList.add("setup");
  main.append(
    html(
      "div",
      { class: "toolbar ladder-heading" },
      html("div", {}, coverOf(game), title),
      author && linkButton("code", _("Versions"), { href: `${assignment}/students/${author}` }),
      linkButton("back", _("Back to the ladder"), { href: address }),
    ),
    html(
      "div",
      { class: "pair" },
      html("section", { class: "panel ladder" }, figures, !archived && form),
      html("section", { class: "panel" }, html("h3", {}, _("Latest games")), games.element),
    ),
  );
  draw(first);
  poll(() => address, token, signal, connectionNotice(main), draw);
  const ownGames = `${address}/games?${new URLSearchParams({ bot: botId })}`;
  poll(
    () => ownGames,
    token,
    signal,
    NO_NOTICE,
    (/** @type {LadderGames} */ reply) => {
      games.draw(reply.games);
      return GAMES_MS;
    },
  );
}
