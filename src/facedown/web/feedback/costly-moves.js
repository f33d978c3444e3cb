// A bot's costliest moves, each with the position as the bot saw it and the coach's verdict.

import { layOnBoard } from "../coach/overlay.js";
import { gradeBadge, verdictOf } from "../coach/verdict.js";
import { html } from "../dom.js";
import { _ } from "../language.js";
import { boardView } from "../pages/viewer/board-view.js";
import { tableAt } from "../pages/viewer/film.js";
import { chooser, logOf } from "./parts.js";

/**
 * @typedef {object} CostlyMove
 * @property {number} number Its game's.
 * @property {0 | 1} seat
 * @property {import("../pages/viewer/film.js").Film} film It has one frame, for that seat.
 * @property {import("../coach/types.js").Judged} verdict
 * @property {string} turnLine
 * @property {string} log
 */

/**
 * @param {CostlyMove[]} moves
 * @param {import("../types.js").Mount} mount
 */
export function costlyMoves(moves, mount) {
  /** @param {CostlyMove} move */
  const label = ({ verdict }) => [
    html("b", {}, verdict.said),
    html("small", {}, verdict.kind_text),
    gradeBadge(verdict),
  ];

  return chooser(moves, label, async (move, stage, signal) => {
    const { number, seat, film, verdict } = move;
    const board = boardView(film.game.name, mount, signal, _("The position before the move"));
    const facts = { number, name: film.players[1 - seat], step: verdict.step };
    const illustration = html("div", { class: "illustration" });
    const card = html(
      "div",
      { class: "panel box move-card" },
      verdictOf(verdict, _("Game {number} against {name}, move {step}", facts)),
      illustration,
      logOf(move.log),
      turnLine(move.turnLine, verdict.move),
    );
    stage.className = "costly-move reviewing"; // A board then leaves room for a heat map.
    stage.replaceChildren(board.element, card);
    await board.draw(tableAt(film, seat, 0));
    if (signal.aborted) return;
    const rings = { best: verdict.best, played: verdict.move };
    illustration.append(layOnBoard(board.element, verdict.picture, rings) ?? "");
  });
}

/**
 * @param {string} line
 * @param {string} move In the bot's notation. The board may differ, as with Russian columns.
 */
function turnLine(line, move) {
  const hint = _("The bot answered {move}. To debug that, give it this line on standard input.", {
    move,
  });
  return html(
    "label",
    { class: "written" },
    html("span", {}, _("Turn line")),
    html("input", { readonly: true, value: line }),
    html("small", {}, hint),
  );
}
