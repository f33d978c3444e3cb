// Notices about the players: who has come or gone, and for whom the computer is playing.

import { levelName } from "../../coach/levels.js";
import { html } from "../../dom.js";
import { _, joinSentences } from "../../language.js";
import { button } from "../../shell/controls.js";
import { nameAt } from "./status.js";

/** @import {Table} from "../../types.js" */

const SEATS = [0, 1];
const PASSING_MS = 6000;

/** @param {() => void} takeBack */
export function presenceNotices(takeBack) {
  const words = html("p", { role: "status" });
  const back = button("person", _("Take my seat back"), { hidden: true, onclick: takeBack });
  const element = html("div", { id: "stand-in-notice", class: "silent" }, words, back);
  // For screen readers only. Others see presence in the list of players.
  const arrivals = html("p", { class: "visually-hidden", role: "status" });
  /** @type {Table | undefined} */
  let before;
  /** @type {boolean[] | undefined} */
  let wasPresent;
  let timer = 0;

  /** @param {string[]} sentences */
  function say(sentences) {
    words.textContent = joinSentences(sentences);
    element.classList.toggle("silent", !sentences.length);
  }

  return {
    element,
    arrivals,

    /** @param {Table} table */
    draw(table) {
      const earlier = before;
      before = table;
      if (earlier && SEATS.every((seat) => standIn(earlier, seat) === standIn(table, seat))) return;
      const lasting = SEATS.flatMap((seat) => (standIn(table, seat) ? [playsFor(table, seat)] : []));
      const passing = SEATS.filter((seat) => seat !== table.seat && !table.result)
        .filter((seat) => earlier && standIn(earlier, seat) && !standIn(table, seat))
        .map((seat) => _("{name} has taken the seat back.", { name: nameAt(table, seat) }));
      say([...lasting, ...passing]);
      clearTimeout(timer);
      if (passing.length) timer = setTimeout(() => say(lasting), PASSING_MS);
      back.hidden = table.seat === null || !standIn(table, table.seat);
    },

    /**
     * @param {Table} table
     * @param {boolean[]} present
     */
    notePresence(table, present) {
      if (table.next) return;
      const changed = SEATS.filter((seat) => wasPresent && wasPresent[seat] !== present[seat]);
      wasPresent = present;
      for (const seat of changed.filter((seat) => seat !== table.seat && table.players[seat])) {
        const facts = { name: nameAt(table, seat) };
        if (present[seat]) arrivals.textContent = _("{name} is here.", facts);
        else arrivals.textContent = _("{name} is away.", facts);
      }
    },
  };
}

/**
 * @param {Table} table
 * @param {number} seat
 */
function standIn(table, seat) {
  return (!table.result && table.players[seat]?.stand_in) || null;
}

/**
 * @param {Table} table
 * @param {number} seat
 */
function playsFor(table, seat) {
  const facts = { name: nameAt(table, seat), agent: levelName(standIn(table, seat) ?? "") };
  return seat === table.seat
    ? _("The computer ({agent}) is playing for you.", facts)
    : _("The computer ({agent}) is playing for {name}.", facts);
}
