// The words above the board: whose turn it is or who won, and what the last move did.

import { html } from "../../dom.js";
import { _, forThisDevice } from "../../language.js";
import { reason, verdict } from "../table/result.js";

/** @import {Table} from "../../types.js" */
/** @import {Film} from "./film.js" */

/** @param {Film} film */
export function caption({ game, players, reels }) {
  const last = reels[0].frames.length - 1;
  const element = html("p", { id: "caption", class: "caption", role: "status", tabindex: 0 });

  /** @param {Table} table */
  function heading(table) {
    if (table.result) return verdict(table, table.result.winner, null);
    if (table.step === last) return _("The record stops here");
    if (!table.to_move.length) return _("Luck is to decide");
    if (table.to_move.length > 1) return _("Both are to move");
    return _("{name} is to move", { name: players[table.to_move[0]] });
  }

  /** @param {Table} table */
  function draw(table) {
    const [first, second] = table.result?.scores ?? [];
    const scores = _("{score}: {first} – {second}", { score: game.score, first, second });
    element.classList.toggle("over", !!table.result);
    element.classList.toggle("yours", !table.replay);
    element.replaceChildren(
      html("strong", {}, table.replay ? heading(table) : _("Your turn")),
      " ",
      table.prompt ? forThisDevice(table.prompt) : reason(table, table.seat),
      " ",
      table.result && game.score ? html("b", {}, scores) : "",
    );
  }

  return { element, draw };
}
