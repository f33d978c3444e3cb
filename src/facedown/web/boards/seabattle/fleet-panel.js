// One seat's side of the battle: its grid, the shots at it, and the ships left.

import { playerName } from "../../coach/levels.js";
import { html, setAria } from "../../dom.js";
import { _, joinList, ngettext } from "../../language.js";
import { land, markAt, shipAt, shipPicture } from "./art.js";
import { chart } from "./chart.js";
import { nameOf, said, shipOf, shipsByCell, spotOf } from "./notation.js";

/** @import {Table} from "./notation.js" */

/** @type {Record<string, "miss" | "hit" | "sunk" | undefined>} */
const SHOT = { o: "miss", x: "hit", "#": "sunk" };

/**
 * @param {"own" | "target"} side Which of the view's boards it shows.
 * @param {number} size
 * @param {import("./chart.js").Use} [use]
 */
export function fleetPanel(side, size, use) {
  const sea = chart(size, use);
  if (side === "target") for (const [name, cell] of sea.cells) cell.dataset.move = name;
  const title = html("h2");
  const count = html("p", { class: "count" });
  const shipsLeft = html("ul", { class: "ships-left", role: "list" });
  // Lists the damaged cells for screen readers, which would otherwise have to visit each cell.
  const survey = html("p", { class: "survey visually-hidden" });
  const parts = [title, count, survey, sea.element, shipsLeft];
  const element = html("section", { class: `fleet-panel ${side}` }, ...parts);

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
    const damaged = [];
    for (const [name, cell] of sea.cells) {
      const spot = spotOf(name);
      const shot = SHOT[view[side][spot.row][spot.column]];
      const mark = shot ?? (fleet.empty.includes(name) ? "empty" : undefined);
      const state = mark ?? (ships.has(name) ? "ship" : "open");
      if (mark) marks.push(markAt(spot, mark));
      if (mark === "hit") damaged.push(said(name));
      cell.dataset.state = state;
      const ship = said(ships.get(name)?.name ?? "");
      setAria(cell, { label: describe(said(name), state, ship, name === last?.cell) });
      if (side === "target") setAria(cell, { disabled: !table.legal?.includes(name) });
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
    setAria(sea.grid, { label: title.textContent });
    count.textContent = fleet.placed
      ? ngettext("{count} ship left", "{count} ships left", fleet.afloat.length)
      : _("Not placed yet");
    survey.textContent = damaged.length
      ? _("Hit but not sunk: {cells}.", { cells: joinList(damaged) })
      : "";
    sea.drawAim();
    shipsLeft.replaceChildren(...shipList(table.options.fleet, fleet.afloat));
    element.classList.toggle("armed", armed);
    element.classList.toggle("under-fire", view.phase === "battle" && table.to_move[0] !== owner);

    if (fresh && last) await land(sea.overlay, spotOf(last.cell), last.answer);
  }

  return { element, update, grid: sea.grid, focus: sea.focus };
}

/**
 * @param {string} cell
 * @param {"open" | "ship" | "empty" | "miss" | "hit" | "sunk"} state
 * @param {string} ship The one that lies there, if it is known.
 * @param {boolean} last
 */
function describe(cell, state, ship, last) {
  const label = {
    open: _("{cell}: not shot at", { cell }),
    ship: _("{cell}: ship {ship}", { cell, ship }),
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
function shipList(lengths, afloat) {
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
