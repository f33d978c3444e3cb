// The home screen: a card for each game, practice, class work, and the games in progress.

import { html } from "../../dom.js";
import { _, pgettext } from "../../language.js";
import { causeOf } from "../../lib/api.js";
import { allGames, coverOf } from "../../lib/games.js";
import { owner, ownName, standing } from "../../lib/identity.js";
import { button, linkButton, oneAtATime } from "../../shell/controls.js";
import { showRules } from "../../shell/dialogs.js";
import { setTitle } from "../../shell/header.js";
import { go } from "../../shell/router.js";
import { dropZone } from "../viewer/upload.js";
import { lastChoices, lastNames, ONLINE, openTable, summarise } from "./choices.js";
import { practicePanel } from "./practice.js";
import { showSetup } from "./setup.js";
import { findTables } from "./table-list.js";
import { unfinishedList } from "./unfinished.js";

/** @type {import("../../shell/router.js").Screen} */
export async function showHome(main, signal) {
  setTitle();
  const playing = new URLSearchParams({ mine: "playing" });
  const [games, unfinished] = await Promise.all([allGames(), findTables(playing)]);
  const kinds = pgettext("kinds of game", "Games");
  main.className = "home";
  main.append(
    html(
      "hgroup",
      { class: "welcome" },
      html("h1", {}, _("Games of secrets and chance")),
      html("p", {}, _("Pull up a chair. Play the computer, or a friend near or far.")),
    ),
    html("ul", { class: "game-list", "aria-label": kinds }, ...games.map(gameCard)),
    practicePanel(signal),
    html(
      "div",
      { class: "link-panel panel" },
      html("p", {}, _("Meet someone in the lobby, watch a game, or send a friend a link.")),
      linkButton("globe", _("Play online"), { href: "/online" }),
      linkButton("clock", _("Your games"), { href: "/history" }),
    ),
    html(
      "div",
      { class: "link-panel coaching panel" },
      html("p", {}, _("The coach helps with a game played elsewhere, and shows how you improve.")),
      linkButton("pencil", _("Help with a game on paper"), { href: "/paper" }),
      linkButton("chart", _("Your progress"), { href: "/progress" }),
    ),
    unfinishedList(games, unfinished),
    dropZone(signal, "h2"),
  );

  // The server may say only after this screen is drawn that its owner is in a class.
  let hasClassWork = false;
  async function addClassWork() {
    if (hasClassWork || signal.aborted || !standing().in_class) return;
    hasClassWork = true;
    await (await import("../classroom/assignments/home.js")).addClassWork(main, games, signal);
  }
  owner.addEventListener("change", addClassWork, { signal });
  addClassWork();
}

/** @param {import("../../lib/games.js").Game} game */
function gameCard(game) {
  const choices = lastChoices(game);
  const facts = { game: game.title };
  const play = oneAtATime(async () => {
    if (choices.opponent === ONLINE && ownName() === null) return showSetup(game);
    try {
      go(`/play/${await openTable(game, choices, lastNames())}`);
    } catch (error) {
      const cause = causeOf(error);
      // If the token has expired, the router is already showing the sign-in page.
      if (location.pathname === "/") showSetup(game, { cause });
    }
  });
  const summary = summarise(game, choices).map((part) => html("li", {}, part));

  return html(
    "li",
    { class: "game-card", "data-game": game.name },
    coverOf(game, { onclick: play }),
    html("h2", {}, game.title),
    html("p", {}, game.blurb),
    html("ul", { class: "summary" }, ...summary),
    html(
      "div",
      { class: "actions" },
      button("play", _("Play"), {
        class: "primary",
        "aria-label": _("Play {game}", facts),
        onclick: play,
      }),
      button("sliders", _("Set up"), {
        class: "quiet",
        "aria-label": _("Set up {game}", facts),
        onclick: () => showSetup(game),
      }),
      button("book", _("Rules"), {
        class: "quiet",
        "aria-label": _("Rules of {game}", facts),
        onclick: oneAtATime(() => showRules(game, choices.options)),
      }),
    ),
  );
}
