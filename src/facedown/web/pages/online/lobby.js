// The screen at /online: the public tables as they open and fill, and the ways to any other.

import { html } from "../../dom.js";
import { _, ngettext } from "../../language.js";
import { causeOf, Refusal } from "../../lib/api.js";
import { allGames, coverOf, rulesLabel } from "../../lib/games.js";
import { ownName, tokensAt } from "../../lib/identity.js";
import { ReconnectingSocket } from "../../lib/socket.js";
import { button, linkButton, oneAtATime } from "../../shell/controls.js";
import { requestForm } from "../../shell/forms.js";
import { setTitle } from "../../shell/header.js";
import { go } from "../../shell/router.js";
import { ONLINE } from "../home/choices.js";
import { textField } from "../home/fields.js";
import { showSetup } from "../home/setup.js";
import { markedName, withNames } from "../table/names.js";
import { takeSeat } from "./invitation.js";
import { clockLabel, hintsLabel } from "./terms.js";

/** @import {Game} from "../../lib/games.js" */

/** @typedef {import("../../api-docs/schemas.js").LobbyTable} LobbyTable */

/** @type {import("../../shell/router.js").Screen} */
export async function showLobby(main, signal) {
  setTitle(_("Lobby"));
  const games = await allGames();
  const notice = html("p", { id: "connection", role: "status" });
  const refusal = html("p", { class: "refusal", role: "alert" });

  const tally = html("p", { id: "tally", class: "visually-hidden", role: "status" });

  const join = oneAtATime(async (/** @type {string} */ id) => {
    if (ownName() === null) return go(`/join/${id}`);
    try {
      await takeSeat(id);
      go(`/play/${id}`);
    } catch (error) {
      refusal.textContent = causeOf(error);
    }
  });
  /** @param {LobbyTable} table */
  function draw(table) {
    const game = games.find(({ name }) => name === table.game);
    return game ? row(game, table, join) : html("li", { hidden: true });
  }

  const open = tableList(_("Waiting for a player"), _("Nobody is waiting. Open a table!"), draw);
  const full = tableList(_("Being played"), _("No public game is being played."), draw);
  const socket = new ReconnectingSocket("/lobby/ws", signal, {
    onStatus: () => (notice.textContent = socket.dropped ? _("Reconnecting…") : ""),
    onMessage(/** @type {{tables?: LobbyTable[]}} */ { tables }) {
      if (!tables) return socket.drop();
      const waiting = tables.filter(({ players }) => players.includes(null));
      // Only the count is read out, as a whole class may be opening tables at once.
      const words = ngettext("{count} table is open.", "{count} tables are open.", waiting.length);
      if (tally.textContent !== words) tally.textContent = words;
      open.show(waiting);
      full.show(tables.filter(({ players }) => !players.includes(null)));
    },
  });

  main.className = "sheet lobby";
  main.append(
    html("h1", {}, _("Lobby")),
    html("div", { class: "pair" }, hostPanel(games), pastePanel()),
    refusal,
    open.element,
    full.element,
    notice,
    tally,
  );
}

/** @param {Game[]} games */
function hostPanel(games) {
  const choices = games.map((game) =>
    button(null, game.title, {
      "aria-label": _("Open a table of {game}", { game: game.title }),
      onclick: () => showSetup(game, { opponent: ONLINE }),
    }),
  );
  const actions = html("div", { class: "actions" }, ...choices);
  return html("section", { class: "panel host" }, html("h2", {}, _("Open a table")), actions);
}

function pastePanel() {
  const attributes = { required: true, autocapitalize: "none", spellcheck: "false" };
  const field = textField(_("Link or table id"), attributes);

  async function submit() {
    // The host is ignored, because one server may be known by several addresses.
    const id = /(?:^|\/(?:join|play)\/)([\w-]+)\/?(?:[?#.].*)?$/.exec(field.read())?.[1];
    if (!id) throw new Refusal(0, _("That is neither a table's link nor its id."));
    go(`/join/${id}`);
  }

  const form = requestForm(submit, [field.element], [button(null, _("Go"), { type: "submit" })]);
  return html("section", { class: "panel paste" }, html("h2", {}, _("Were you invited?")), form);
}

/**
 * Existing rows stay in place and new ones come last, so that focus and clicks are not lost.
 * @param {string} heading
 * @param {string} whenEmpty
 * @param {(table: LobbyTable) => HTMLElement} draw
 */
function tableList(heading, whenEmpty, draw) {
  const list = html("ul", { class: "rows", "aria-label": heading });
  const empty = html("p", { class: "empty", hidden: true }, whenEmpty);
  const title = html("h2", { tabindex: -1 }, heading);
  /** @type {Map<string, HTMLElement>} */
  const rows = new Map();

  return {
    element: html("section", {}, title, list, empty),

    /** @param {LobbyTable[]} tables */
    show(tables) {
      for (const [id, row] of rows) {
        if (tables.some((table) => table.id === id)) continue;
        if (row.contains(document.activeElement)) title.focus({ preventScroll: true });
        row.remove();
        rows.delete(id);
      }
      for (const table of tables) {
        if (!rows.has(table.id)) rows.set(table.id, list.appendChild(draw(table)));
      }
      empty.hidden = rows.size > 0;
    },
  };
}

/**
 * @param {Game} game
 * @param {LobbyTable} table
 * @param {(id: string) => void} join
 */
function row(game, table, join) {
  const [first, second] = table.players.filter((player) => player !== null);
  const isWaiting = table.players.includes(null);
  const who = second
    ? withNames((names) => _("{first} against {second}", names), { first, second })
    : html("span", {}, ...markedName(first));
  const terms = [rulesLabel(game, table), clockLabel(table.clock), hintsLabel(table.hints)];
  const href = `/play/${table.id}`;
  const about = { "aria-describedby": `about-${table.id}` };
  const onclick = () => join(table.id);
  const actions = tokensAt(table.id)
    ? [linkButton("play", _("Go to your table"), { href, ...about })]
    : [
        isWaiting && button("play", _("Join"), { class: "primary", onclick, ...about }),
        linkButton("eye", _("Watch"), { href, ...about }),
      ];
  return html(
    "li",
    {},
    coverOf(game),
    html("div", { id: `about-${table.id}` }, html("h3", {}, game.title), who),
    html("div", {}, ...terms.map((term) => html("p", {}, term))),
    html("div", { class: "actions" }, ...actions),
  );
}
