// The screen at /play/{id}. It wires together the connections, the playback queue and the layout.

import { hintCard } from "../../coach/hint.js";
import { nextLevel } from "../../coach/next-level.js";
import { html } from "../../dom.js";
import { _ } from "../../language.js";
import { causeOf, get, post } from "../../lib/api.js";
import { gameNamed } from "../../lib/games.js";
import { sitAt, tokenFor, tokensAt } from "../../lib/identity.js";
import { oneAtATime } from "../../shell/controls.js";
import { showRules } from "../../shell/dialogs.js";
import { showErrorPage } from "../../shell/error-page.js";
import { go } from "../../shell/router.js";
import { noteTable, watchOpenTables } from "../online/open-tables.js";
import { tutorialOffer } from "../tutorial/offer.js";
import { boardHost, loadBoard } from "./board-host.js";
import { moveClock } from "./clock.js";
import * as commands from "./commands.js";
import { Connection } from "./connection.js";
import { inspection } from "./inspection.js";
import { layOut } from "./layout.js";
import { Playback } from "./playback.js";
import { backLink, eventOf, isDaily } from "./set-table.js";
import { isOnline, nameAt } from "./status.js";

/** @import {Game} from "../../lib/games.js" */
/** @import {Mount, Send} from "../../types.js" */
/** @import {Display} from "./playback.js" */

/** @type {import("../../shell/router.js").Screen} */
export async function showTable(main, visit, id) {
  const denied = new AbortController();
  const { signal } = denied;
  visit.addEventListener("abort", () => denied.abort(visit.reason));
  const tokens = tokensAt(id) ?? [await tokenFor()];
  const notice = html("p", { id: "connection", role: "status" });
  main.append(notice);
  watchOpenTables();
  visit.addEventListener("abort", watchOpenTables);

  const connections = tokens.map((token) => new Connection(id, token, signal));
  for (const connection of connections) {
    connection.onStatus = () => {
      notice.textContent = connections.some((connection) => connection.dropped)
        ? _("Reconnecting…")
        : "";
    };
    connection.onDenied = async (status) => {
      denied.abort();
      if (status !== 403) {
        return showErrorPage(main, _("There is no such table"), _("The link may be mistyped."));
      }
      // The address of a private table also works as its invitation link.
      const cause = await get(`/tables/${id}/invitation`, connection.token).then(
        () => null,
        causeOf,
      );
      if (visit.aborted) return;
      if (cause === null) go(`/join/${id}`, { replace: true });
      else showErrorPage(main, _("You cannot join this table"), cause);
    };
    connection.onFailure = (cause) => {
      denied.abort();
      showErrorPage(main, _("This table could not be opened"), cause, () => location.reload());
    };
  }

  const [first] = await Promise.all(connections.map((connection) => connection.opened));
  if (first.seat !== null && !signal.aborted) sitAt(id, tokens);
  const game = await gameNamed(first.game);
  const mount = await loadBoard(game);
  if (signal.aborted) return;
  play(main, signal, { game, mount, connections });

  const event = eventOf(first);
  if (!event || first.seat === null) return;
  const { showEventAtTable } = await import("../classroom/events/at-table.js");
  if (!signal.aborted) showEventAtTable(main, signal, event.classId, event.eventId, id, tokens[0]);
}

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 * @param {{game: Game, mount: Mount, connections: Connection[]}} parts
 */
function play(main, signal, { game, mount, connections }) {
  const shared = connections.length > 1;
  const { options, preset, next, clock: timed } = connections[0].table;
  /** The connection of whoever is looking at the screen. */
  const viewer = () => connections[playback.viewer];
  const inspector = inspection(game);
  const clock = moveClock(signal);
  let isOpeningNext = false;

  /**
   * Shows the cause if the server refuses.
   * @param {Promise<unknown>} work
   */
  async function attempt(work) {
    layout.refuse("");
    try {
      await work;
      return true;
    } catch (error) {
      layout.refuse(causeOf(error));
      // A refused editor command may still have added steps to the log.
      inspector.refresh();
      return false;
    }
  }

  /** @type {Send} */
  async function send(text, { draft = false } = {}) {
    // Ignores the second half of a double click.
    if (viewer().isMoving) return false;
    if (inspector.holdsBoard()) {
      layout.refuse(_("The inspector has paused the game. Press Step or Resume."));
      return false;
    }
    if (!playback.mayMove) {
      layout.refuse(viewer().table.result ? _("The game is over.") : _("Wait for your turn."));
      return false;
    }
    return attempt(playback.waitFor(draft ? viewer().draft(text) : viewer().move(text)));
  }

  async function resign() {
    const connection = viewer();
    if (!(await commands.confirmResigning(connection.table, shared))) return;
    inspector.resume();
    await playback.waitFor(connection.move("resign"));
  }

  /**
   * @param {string} command
   * @param {object} [body]
   */
  function postCommand(command, body) {
    return post(`/tables/${viewer().table.id}/${command}`, viewer().token, body);
  }

  async function handOver() {
    const agent = await commands.chooseStandIn(game, viewer().table);
    if (agent) await postCommand("stand-in", { agent });
  }

  /** @param {"again" | "rematch"} how */
  async function playNext(how) {
    const { table } = viewer();
    if (!table.result && !(await commands.confirmStartingAgain(table, shared))) return;
    const tokens = connections.map((connection) => connection.token);
    isOpeningNext = true;
    const [first] = await commands.openNext(table, how, tokens).finally(() => {
      isOpeningNext = false;
    });
    moveTo(first.id, first.seat === 0 ? tokens : [...tokens].reverse());
  }

  /**
   * @param {string} id
   * @param {string[]} tokens
   */
  function moveTo(id, tokens = connections.map((connection) => connection.token)) {
    if (signal.aborted) return;
    const { table } = viewer();
    sitAt(id, tokens);
    const invited = nameAt(table, 1 - (table.seat ?? 0));
    go(`/play/${id}`, { replace: true, state: { invited } });
  }

  const rules = oneAtATime(() =>
    showRules(game, preset ? { preset, ...options } : options, { timed: !!timed }),
  );

  /** @param {import("../../types.js").Table} table A finished one. */
  function sequel(table) {
    const { back } = table;
    if (!back) return nextLevel(game, table, viewer().token, attempt);
    const place = html("div", { id: "daily-result", hidden: !isDaily(table) });
    if (isDaily(table)) {
      const loading = import("../daily/result.js");
      attempt(loading.then((x) => x.addResult(place, game, back, viewer().token, signal)));
    }
    return place;
  }

  const board = boardHost(game, mount, send, signal);
  const offer = tutorialOffer(game, connections[0], rules, board.element);
  const layout = layOut(main, {
    game,
    preset,
    back: backLink(connections[0].table),
    shared,
    inspector,
    clock,
    board,
    offer: offer.element,
    hint: hintCard(board.element, send, () => viewer().token),
    sequel,
    actions: {
      rules,
      resign: () => attempt(resign()),
      again: oneAtATime(() => attempt(playNext("again"))),
      rematch: oneAtATime(() => attempt(playNext("rematch"))),
      cancel: oneAtATime(() =>
        attempt(postCommand("leave").then(() => go("/online", { replace: true }))),
      ),
      handOver: oneAtATime(() => attempt(handOver())),
      takeBack: oneAtATime(() => attempt(postCommand("stand-in", { agent: null }))),
      download: () => attempt(commands.downloadRecord(viewer().table, viewer().token)),
      takeScreen: () => playback.takeScreen(),
    },
  });
  /** @type {Display} */
  const display = {
    settle: layout.settle,
    hold: inspector.hold,
    onPassed: () => inspector.follow(null),
    // The log waits for the animations, so that it gives nothing away.
    draw: (frame) =>
      layout
        .draw(frame)
        .finally(() => inspector.follow({ table: frame.table, token: viewer().token })),
  };
  const playback = new Playback(connections.length, display, signal);

  connections.forEach((connection, holder) => {
    connection.listen((table) => {
      noteTable(table);
      offer.update(table);
      // The player's other tabs follow to the next table, but an online rematch needs a click. A
      // table that already had a successor when it was opened stays on the screen.
      const follows = table.seat !== null && !isOnline(table, shared) && !next && !isOpeningNext;
      if (table.next && follows) return moveTo(table.next);
      playback.receive(holder, table);
      if (holder !== playback.viewer) return;
      layout.showStandIns(table);
      inspector.refresh();
    });
  });

  const [connection] = connections;
  const { onStatus } = connection;
  connection.onStatus = () => {
    onStatus();
    // The server's clocks stop while it is down. The next table brings the right time.
    if (connection.dropped) clock.stop();
  };
  connection.onClock = () => clock.set(connection.table);
  connection.onPresence = () =>
    connection.present && layout.showPresence(connection.table, connection.present);
  connection.onClock();
  connection.onPresence();
}
