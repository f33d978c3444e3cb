// The screen at /play/{id}: it joins the connections, the director and the layout together.

import { causeOf } from "../api.js";
import { html } from "../dom.js";
import { gameNamed } from "../games.js";
import { sitAt, tokenFor, tokensAt } from "../identity.js";
import { _ } from "../language.js";
import { oneAtATime } from "../shell/controls.js";
import { showRules } from "../shell/dialogs.js";
import { go } from "../shell/router.js";
import { showTrouble } from "../shell/trouble.js";
import { boardStand, loadBoard } from "./board.js";
import { confirmResigning, downloadRecord, startAgain } from "./commands.js";
import { Connection } from "./connection.js";
import { Director } from "./director.js";
import { inspection } from "./inspection.js";
import { layOut } from "./layout.js";

/** @import {Game} from "../games.js" */
/** @import {Mount, Send} from "../types.js" */
/** @import {Stage} from "./director.js" */

/** @type {import("../shell/router.js").Screen} */
export async function showTable(main, visit, id) {
  const shutOut = new AbortController();
  const signal = AbortSignal.any([visit, shutOut.signal]);
  const tokens = tokensAt(id) ?? [await tokenFor()];
  const notice = html("p", { id: "connection", role: "status" });
  main.append(notice);

  const lines = tokens.map((token) => new Connection(id, token, signal));
  for (const line of lines) {
    line.onLink = () => {
      notice.textContent = lines.some((line) => line.dropped) ? _("Reconnecting…") : "";
    };
    line.onShutOut = () => {
      shutOut.abort();
      const cause = _("The link may be mistyped, or the game may be someone else's private one.");
      showTrouble(main, _("There is no such table"), cause);
    };
    line.onFailure = (cause) => {
      shutOut.abort();
      showTrouble(main, _("This table could not be opened"), cause, () => location.reload());
    };
  }

  const [first] = await Promise.all(lines.map((line) => line.opened));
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
      // The editor may have taken steps to reach its refusal.
      inspector.refresh();
      return false;
    }
  }

  /** @type {Send} */
  async function send(text, { draft = false } = {}) {
    // The second half of a double click.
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
    if (!(await confirmResigning(line.table, shared))) return;
    inspector.resume();
    await director.waitFor(line.move("resign"));
  }

  /** @param {string | null} id */
  function moveTo(id) {
    if (!id || signal.aborted) return;
    const tokens = lines.map((line) => line.token);
    sitAt(id, tokens);
    go(`/play/${id}`, { replace: true });
  }

  const layout = layOut(main, {
    game,
    preset,
    shared,
    inspector,
    board: boardStand(game, mount, send, signal),
    actions: {
      rules: oneAtATime(() => showRules(game, preset ? { preset, ...options } : options)),
      resign: () => attempt(resign()),
      again: oneAtATime(() => attempt(startAgain(viewer().table, viewer().token).then(moveTo))),
      download: () => attempt(downloadRecord(viewer().table, viewer().token)),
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
      // A table that had its successor before we came was opened to be looked at.
      if (table.next && !next) moveTo(table.next);
      else director.receive(holder, table);
      if (holder === director.viewer) inspector.refresh();
    });
  });
}
