// One seat's waters in battle: the chart, what has been shot there, and the ships left.

import { playerName } from "../../coach/levels.js";
import { html } from "../../dom.js";
import { _, ngettext } from "../../language.js";
import { land, markAt, shipAt, shipPicture } from "./art.js";
import { chart } from "./chart.js";
import { nameOf, shipOf, shipsByCell, spotOf } from "./notation.js";

/** @import {Table} from "./notation.js" */

/** @type {Record<string, "miss" | "hit" | "sunk" | undefined>} */
const SHOT = { o: "miss", x: "hit", "#": "sunk" };

/**
 * @param {"own" | "target"} side Which of the view's boards it shows.
 * @param {number} size
 * @param {(cell: string) => void} onPick
 */
export function waters(side, size, onPick) {
  const sea = chart(size, onPick);
  if (side === "target") for (const [name, cell] of sea.cells) cell.dataset.move = name;
  const title = html("h2");
  const count = html("p", { class: "count" });
  const roster = html("ul", { class: "roster" });
  const element = html("section", { class: `waters ${side}` }, title, count, sea.element, roster);

  /**
   * @param {Table} table
   * @param {boolean} fresh Whether the last shot has only just been fired.
   */
  async function update(table, fresh) {
    const { view } = table;
    const owner = side === "own" ? (table.seat ?? 0) : 1 - (table.seat ?? 0);
    const fleet = view.fleets[owner];
    const last = view.last && view.last.seat !== owner ? view.last : null;
    const ships = shipsByCell(fleet.ships);
    const armed = side === "target" && !!table.legal?.length;

    const marks = [];
    for (const [name, cell] of sea.cells) {
      const spot = spotOf(name);
      const shot = SHOT[view[side][spot.row][spot.column]];
      const mark = shot ?? (fleet.empty.includes(name) ? "empty" : undefined);
      const state = mark ?? (ships.has(name) ? "ship" : "open");
      if (mark) marks.push(markAt(spot, mark));
      cell.dataset.state = state;
      cell.ariaLabel = describe(name, state, name === last?.cell);
      if (side === "target") cell.ariaDisabled = String(!table.legal?.includes(name));
    }
    const hulls = fleet.ships.map(shipOf).map((ship) => {
      const sunk = sea.cells.get(nameOf(ship))?.dataset.state === "sunk";
      return shipAt(ship, sunk ? "sunk" : "");
    });
    sea.pieces.replaceChildren(...hulls, ...marks);
    if (last) sea.pieces.append(markAt(spotOf(last.cell), "last"));

    const name = playerName(table.players[owner]);
    if (owner === table.seat) title.textContent = _("Your fleet");
    else title.textContent = name ? _("{name}'s fleet", { name }) : _("The other fleet");
    sea.grid.ariaLabel = title.textContent;
    count.textContent = fleet.placed
      ? ngettext("{count} ship left", "{count} ships left", fleet.afloat.length)
      : _("Not placed yet");
    roster.replaceChildren(...rollCall(table.options.fleet, fleet.afloat));
    element.classList.toggle("armed", armed);
    element.classList.toggle("under-fire", view.phase === "battle" && table.to_move[0] !== owner);

    if (fresh && last) await land(sea.overlay, spotOf(last.cell), last.answer);
  }

  return { element, update, focus: sea.focus };
}

/**
 * @param {string} cell
 * @param {"open" | "ship" | "empty" | "miss" | "hit" | "sunk"} state
 * @param {boolean} last
 */
function describe(cell, state, last) {
  const label = {
    open: _("{cell}: not shot at", { cell }),
    ship: _("{cell}: ship", { cell }),
    empty: _("{cell}: known to be empty", { cell }),
    miss: _("{cell}: miss", { cell }),
    hit: _("{cell}: hit", { cell }),
    sunk: _("{cell}: sunk", { cell }),
  }[state];
  return last ? _("{description} (last shot)", { description: label }) : label;
}

/**
 * @param {number[]} lengths
 * @param {number[]} afloat
 */
function rollCall(lengths, afloat) {
  const left = [...afloat];
  return lengths.map((length) => {
    const sails = left.includes(length);
    if (sails) left.splice(left.indexOf(length), 1);
    const label = sails
      ? _("Length {length}: afloat", { length })
      : _("Length {length}: sunk", { length });
    const words = html("span", { class: "visually-hidden" }, label);
    return html("li", {}, shipPicture(length, sails ? "" : "sunk"), words);
  });
}
