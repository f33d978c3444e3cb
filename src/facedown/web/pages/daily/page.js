// The screen at /daily: today's game of each kind, and the player's streak.

import { html } from "../../dom.js";
import { _, joinSentences } from "../../language.js";
import { causeOf, post } from "../../lib/api.js";
import { allGames, coverOf } from "../../lib/games.js";
import { sitAt, tokenFor } from "../../lib/identity.js";
import { button, linkButton, oneAtATime } from "../../shell/controls.js";
import { setScreen, setTitle } from "../../shell/header.js";
import { go } from "../../shell/router.js";
import { redrawer } from "../classroom/connection.js";
import { dayText, factSpans, loadStyles, readToday, streakText, utcOffset } from "./today.js";

/** @import {Game} from "../../lib/games.js" */
/** @import {DailyToday} from "./today.js" */

const LOOK_AGAIN_MS = 60_000;

/** @type {import("../../shell/router.js").Screen} */
export async function showDaily(main, signal) {
  setTitle(_("Daily challenge"));
  const [games, first] = await Promise.all([allGames(), readToday(), loadStyles()]);
  const refusal = html("p", { class: "refusal", role: "alert" });
  const [subtitle, list] = [html("p"), html("ul", { class: "challenges" })];

  const play = oneAtATime(async (/** @type {Game} */ game) => {
    try {
      const token = await tokenFor();
      const { id } = await post(`/daily/${game.name}/play`, token, { utc_offset: utcOffset() });
      sitAt(id, [token]);
      if (!signal.aborted) go(`/play/${id}`);
    } catch (error) {
      refusal.textContent = causeOf(error);
    }
  });
  const drawList = redrawer(list, (/** @type {DailyToday | null} */ today) =>
    games.map((game) => challenge(game, today, () => play(game))),
  );

  /** @param {DailyToday | null} today */
  function draw(today) {
    const { streak = 0, longest_streak: count = 0 } = today ?? {};
    const longest = count > streak && _("Longest streak: {count}", { count });
    const parts = [dayText(today?.day), streak > 0 && streakText(streak), longest];
    subtitle.replaceChildren(...factSpans(parts));
    drawList(today);
  }

  // Midnight may pass, or another tab may play, while this screen is open.
  const refresh = () => document.hidden || readToday().then(draw, causeOf);
  const timer = setInterval(refresh, LOOK_AGAIN_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", refresh, { signal });

  draw(first);
  const terms = [
    _("Everyone here plays on the same luck today."),
    _("You have one attempt at each game, without hints."),
    _("Any one of them keeps your streak, and new ones come at midnight."),
  ];
  setScreen(main, "daily");
  main.append(
    html("hgroup", {}, html("h1", {}, _("Daily challenge")), subtitle),
    html("p", {}, joinSentences(terms)),
    refusal,
    list,
  );
}

/**
 * @param {Game} game
 * @param {DailyToday | null} today
 * @param {() => void} onclick
 */
function challenge(game, today, onclick) {
  const state = today?.games.find((each) => each.game === game.name)?.state ?? "new";
  const [id, facts] = [`daily-${game.name}`, { game: game.title }];
  const [label, name] =
    state === "new"
      ? [_("Play"), _("Play {game}", facts)]
      : [_("Resume"), _("Resume {game}", facts)];
  const action =
    state === "finished"
      ? linkButton("chart", _("Result"), {
          id,
          href: `/daily/${game.name}/${today?.day}`,
          "aria-label": _("Result of {game}", facts),
        })
      : button("play", label, { id, class: "primary", "aria-label": name, onclick });
  return html("li", { class: "panel" }, coverOf(game), html("h2", {}, game.title), action);
}
