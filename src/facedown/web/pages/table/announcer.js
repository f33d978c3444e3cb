// Sounds and screen reader announcements: a sound for each move, and whose turn it is.
//
// The news log announces a move when its animation starts, and this module announces the turn when
// it ends. Two live regions, filled one after the other, keep that order.

import { html } from "../../dom.js";
import { isCue, playCue } from "../../shell/sounds.js";
import { isToMove } from "./playback.js";
import { promptAt, whoseTurn } from "./status.js";

/** @import {Table} from "../../types.js" */

/** @param {boolean} shared */
export function announcer(shared) {
  const element = html("div", { id: "announcer", class: "visually-hidden", "aria-live": "polite" });
  /** @type {Table | undefined} */
  let before;
  let said = "";

  /** @param {Table} table */
  function tellTurn(table) {
    const waitsForComputer = table.to_move.every((seat) => table.players[seat]?.agent);
    // The computer's move comes in a moment, and a result or a free seat has a heading of its own.
    const isQuiet = waitsForComputer && !table.preparing;
    const words = isQuiet ? [] : [whoseTurn(table, shared), promptAt(table)];
    // The same words are repeated for a new turn, but not for a table that is sent twice.
    const occasion = `${table.seat} ${table.turn} ${words}`;
    if (occasion !== said) element.replaceChildren(...words.map((one) => html("p", {}, one)));
    said = occasion;
  }

  /** @param {Table} table */
  function endingCue({ result, seat }) {
    if (result?.winner === null) return "tie";
    return shared || seat === null || result?.winner === seat ? "win" : "loss";
  }

  return {
    element,

    /**
     * @param {Table} table The table that the board has begun to draw.
     * @param {string} [cue] The sound that the board has chosen for the move.
     */
    begin(table, cue) {
      const isMove = before?.seat === table.seat && table.step > before.step && !table.ending;
      if (isMove) playCue(isCue(cue) ? cue : "move");
    },

    /** @param {Table} table The table that the board has finished drawing. */
    end(table) {
      // The first table plays no sound.
      if (before && !before.result) {
        if (table.result) playCue(endingCue(table));
        else if (isToMove(table) && (!isToMove(before) || before.seat !== table.seat)) {
          playCue("turn");
        }
      }
      tellTurn(table);
      before = table;
    },

    clear() {
      element.replaceChildren();
      said = "";
    },
  };
}
