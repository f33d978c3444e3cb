// The screen at /play/{id}. It wires together the connections, the playback queue and the layout.

import { causeOf, get, post } from "../../lib/api.js";
import { hintCard } from "../../coach/hint.js";
import { nextLevel } from "../../coach/next-level.js";
import { html } from "../../dom.js";
import { gameNamed } from "../../lib/games.js";
import { sitAt, tokenFor, tokensAt } from "../../lib/identity.js";
import { _ } from "../../language.js";
import { noteTable, watchOpenTables } from "../online/open-tables.js";
import { oneAtATime } from "../../shell/controls.js";
import { showRules } from "../../shell/dialogs.js";
import { go } from "../../shell/router.js";
import { showTrouble } from "../../shell/error-page.js";
import { boardStand, loadBoard } from "./board-host.js";
import { moveClock } from "./clock.js";
import * as commands from "./commands.js";
import { Connection } from "./connection.js";
import { Director } from "./playback.js";
import { inspection } from "./inspection.js";
import { layOut } from "./layout.js";
import { isOnline, nameAt } from "./status.js";

/** @import {Game} from "../../lib/games.js" */
/** @import {Mount, Send} from "../../types.js" */
/** @import {Stage} from "./playback.js" */

/** @type {import("../../shell/router.js").Screen} */
export async function showTable(main, visit, id) {
  const shutOut = new AbortController();
  const { signal } = shutOut;
  visit.addEventListener("abort", () => shutOut.abort(visit.reason));
  const tokens = tokensAt(id) ?? [await tokenFor()];
  const notice = html("p", { id: "connection", role: "status" });
  main.append(notice);
  watchOpenTables();
  visit.addEventListener("abort", watchOpenTables);

  const lines = tokens.map((token) => new Connection(id, token, signal));
  for (const line of lines) {
    line.onLink = () => {
      notice.textContent = lines.some((line) => line.dropped) ? _("Reconnecting…") : "";
    };
    line.onShutOut = async (status) => {
      shutOut.abort();
      if (status !== 403) {
        return showTrouble(main, _("There is no such table"), _("The link may be mistyped."));
      }
      // The address of a private table also works as its invitation link.
      const cause = await get(`/tables/${id}/invitation`, line.token).then(() => null, causeOf);
      if (visit.aborted) return;
      if (cause === null) go(`/join/${id}`, { replace: true });
      else showTrouble(main, _("You cannot join this table"), cause);
    };
    line.onFailure = (cause) => {
      shutOut.abort();
      showTrouble(main, _("This table could not be opened"), cause, () => location.reload());
    };
  }

  const [first] = await Promise.all(lines.map((line) => line.opened));
  if (first.seat !== null && !signal.aborted) sitAt(id, tokens);
  const game = await gameNamed(first.game);
  const mount = await loadBoard(game);
  if (!signal.aborted) play(main, signal, { game, mount, lines });
}

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 * @param {{game: Game, mount: Mount, lines: Connection[]}} parts
 */
function play(main, signal, { game, mount, lines }) {
  const shared = lines.length > 1;
  const { options, preset, next } = lines[0].table;
  /** The connection of whoever is looking at the screen. */
  const viewer = () => lines[director.viewer];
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
    if (!director.mayMove) {
      layout.refuse(viewer().table.result ? _("The game is over.") : _("Wait for your turn."));
      return false;
    }
    return attempt(director.waitFor(draft ? viewer().draft(text) : viewer().move(text)));
  }

  async function resign() {
    const line = viewer();
    if (!(await commands.confirmResigning(line.table, shared))) return;
    inspector.resume();
    await director.waitFor(line.move("resign"));
  }

  /**
   * @param {string} command
   * @param {object} [body]
   */
  function tell(command, body) {
    return post(`/tables/${viewer().table.id}/${command}`, viewer().token, body);
  }

  async function handOver() {
    const agent = await commands.chooseStandIn(game, viewer().table);
    if (agent) await tell("stand-in", { agent });
  }

  /** @param {"again" | "rematch"} how */
  async function playNext(how) {
    const { table } = viewer();
    if (!table.result && !(await commands.confirmStartingAgain(table, shared))) return;
    const tokens = lines.map((line) => line.token);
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
  function moveTo(id, tokens = lines.map((line) => line.token)) {
    if (signal.aborted) return;
    const { table } = viewer();
    sitAt(id, tokens);
    const invited = nameAt(table, 1 - (table.seat ?? 0));
    go(`/play/${id}`, { replace: true, state: { invited } });
  }

  const board = boardStand(game, mount, send, signal);
  const layout = layOut(main, {
    game,
    preset,
    shared,
    inspector,
    clock,
    board,
    hint: hintCard(board.element, send, () => viewer().token),
    suggest: (table) => nextLevel(game, table, viewer().token, attempt),
    actions: {
      rules: oneAtATime(() => showRules(game, preset ? { preset, ...options } : options)),
      resign: () => attempt(resign()),
      again: oneAtATime(() => attempt(playNext("again"))),
      rematch: oneAtATime(() => attempt(playNext("rematch"))),
      cancel: oneAtATime(() => attempt(tell("leave").then(() => go("/online", { replace: true })))),
      handOver: oneAtATime(() => attempt(handOver())),
      takeBack: oneAtATime(() => attempt(tell("stand-in", { agent: null }))),
      download: () => attempt(commands.downloadRecord(viewer().table, viewer().token)),
      lift: () => director.liftCurtain(),
    },
  });
  /** @type {Stage} */
  const stage = {
    settle: layout.settle,
    hold: inspector.hold,
    vacate: () => inspector.follow(null),
    // The log waits for the animations, so that it gives nothing away.
    draw: (frame) =>
      layout
        .draw(frame)
        .finally(() => inspector.follow({ table: frame.table, token: viewer().token })),
  };
  const director = new Director(lines.length, stage, signal);

  lines.forEach((line, holder) => {
    line.listen((table) => {
      noteTable(table);
      // The player's other tabs follow to the next table, but an online rematch needs a click. A
      // table that already had a successor when it was opened stays on the screen.
      const follows = table.seat !== null && !isOnline(table, shared) && !next && !isOpeningNext;
      if (table.next && follows) return moveTo(table.next);
      director.receive(holder, table);
      if (holder !== director.viewer) return;
      layout.showCompany(table);
      inspector.refresh();
    });
  });

  const [line] = lines;
  const { onLink } = line;
  line.onLink = () => {
    onLink();
    // The server's clocks stop while it is down. The next table brings the right time.
    if (line.dropped) clock.stop();
  };
  line.onClock = () => clock.set(line.table);
  line.onPresence = () => line.present && layout.showPresence(line.table, line.present);
  line.onClock();
  line.onPresence();
}
