// Placing the fleet. The server's draft says of every cell whether the chosen ship may start
// there and why not, so this module only points, drags and draws.

import { animate, html, setAria } from "../../dom.js";
import { _ } from "../../language.js";
import { shortcuts } from "../focus.js";
import { markAt, shipAt, shipPicture } from "./art.js";
import { chart } from "./chart.js";
import { dock } from "./dock.js";
import { draftSync } from "./draft-sync.js";
import { cellsOf, nameOf, said, shipOf, shipsByCell, spotOf } from "./notation.js";

/** @import {Send} from "../../types.js" */
/** @import {Draft, Ship, Table} from "./notation.js" */

/**
 * A press that may become a drag.
 * @typedef {object} Grip
 * @property {PointerEvent} press
 * @property {number} [length] Of a ship from the dock.
 * @property {Ship} [ship] A ship from the chart. It goes back if the drop is illegal.
 * @property {number} offset The distance in cells from the bow to the pointer.
 * @property {boolean} dragging
 */

const DRAG_PIXELS = 12;
const ROTATE = "R";

/**
 * @param {HTMLElement} root
 * @param {Table} table
 * @param {Send} send
 * @param {AbortSignal} signal
 */
export function placing(root, table, send, signal) {
  let draft = /** @type {Draft} */ (table.draft);
  /** @type {string | null} The cell under the pointer, or the one with the focus. */
  let pointed = null;
  /** @type {Grip | null} */
  let grip = null;
  let justDropped = false;
  /** @type {string[]} The ships of a hint. */
  let advised = [];

  const { command, sync } = draftSync(table, send);
  /** @param {string} text */
  const order = (text) => command(() => text);
  const sea = chart(table.options.size, { pick, offer, aim: point, shortcut: ROTATE });
  const shipDock = dock(table.options.fleet, order, (press, length) => grab(press, { length }));
  const verdict = html("p", { class: "verdict", role: "status" });
  const dragged = html("div", { class: "dragged", hidden: true });
  const element = html(
    "div",
    { class: "placing" },
    sea.element,
    verdict,
    shipDock.element,
    dragged,
  );
  setAria(sea.grid, { label: _("Your fleet"), description: shipDock.keys });

  /** @param {string | null} cell */
  const shipIn = (cell) => (cell ? shipsByCell(draft.ships).get(cell) : undefined);

  /** @param {string} cell */
  function pick(cell) {
    if (justDropped) return;
    pointed = cell;
    command(() => (shipIn(cell) ? `back ${cell}` : placeAt(cell)));
  }

  /** @param {string} cell */
  function offer(cell) {
    if (shipIn(cell)) return { label: _("Take back"), allowed: true };
    const label = _("Place at {cell}", { cell: said(cell) });
    return { label, allowed: draft.places[cell]?.fault === null };
  }

  /**
   * The command that places the chosen ship at a cell, or null if the draft forbids it.
   * @param {string} cell
   */
  function placeAt(cell) {
    if (draft.ready) return null;
    const { fault } = draft.places[cell];
    if (!fault) return `${cell} ${draft.direction}`;
    tell(fault, "bad");
    animate(verdict, [{ translate: "-4px" }, { translate: "4px" }], {
      duration: 80,
      iterations: 3,
    });
    return null;
  }

  /**
   * @param {string} cell
   * @param {number} offset
   */
  function bowFor(cell, offset) {
    const spot = spotOf(cell);
    const axis = draft.direction === "down" ? "row" : "column";
    return nameOf({ ...spot, [axis]: Math.max(0, spot[axis] - offset) });
  }

  /**
   * @param {PointerEvent} press
   * @param {Partial<Grip>} what
   */
  function grab(press, what) {
    if (press.isPrimary && press.button === 0)
      grip = { press, offset: 0, dragging: false, ...what };
  }

  /** @param {PointerEvent} event */
  function onPress(event) {
    const cell = sea.cellAt(event);
    const ship = shipIn(cell);
    grab(event, ship && cell ? { ship, offset: cellsOf(ship).indexOf(cell) } : {});
    point(cell);
  }

  /** @param {PointerEvent} event */
  function onMove(event) {
    const cell = sea.cellAt(event);
    if (grip && !grip.dragging && distance(grip.press, event) > DRAG_PIXELS) {
      grip.dragging = true;
      if (grip.ship) order(`back ${grip.ship.name}`);
      if (grip.length) order(`ship ${grip.length}`);
      const length = grip.ship?.length ?? grip.length;
      dragged.replaceChildren(length ? shipPicture(length) : "");
    }
    dragged.hidden = !grip?.dragging || cell !== null;
    if (!dragged.hidden) {
      const box = element.getBoundingClientRect();
      dragged.style.translate = `${event.clientX - box.left}px ${event.clientY - box.top}px`;
    }
    if (cell !== pointed) point(cell);
  }

  /** @param {PointerEvent} event */
  function onRelease(event) {
    const held = grip;
    grip = null;
    dragged.hidden = true;
    if (!held?.dragging) return;
    const cell = event.type === "pointerup" ? sea.cellAt(event) : null;
    // A drag that ends where it began is also a click.
    justDropped = true;
    setTimeout(() => (justDropped = false));
    command(() => (cell && placeAt(bowFor(cell, held.offset))) ?? wayBack(held.ship));
  }

  /** @param {Event} event */
  function onAdvice(event) {
    advised = /** @type {CustomEvent<string | null>} */ (event).detail?.split(" ") ?? [];
    sea.element.classList.toggle("advised", advised.length > 0);
    preview();
  }

  /** @param {string | null} cell */
  function point(cell) {
    pointed = cell ?? (grip?.dragging ? null : sea.aimed());
    preview();
  }

  function preview() {
    const under = grip?.dragging ? undefined : shipIn(pointed);
    const bow = pointed && bowFor(pointed, grip?.dragging ? grip.offset : 0);
    const place = bow && !under ? draft.places[bow] : undefined;
    sea.overlay.replaceChildren(...advised.map((name) => shipAt(shipOf(name), "ghost advice")));
    if (place && draft.length) {
      const shown = shipOf(place.ship);
      const whole = { ...shown, length: draft.length, down: draft.direction === "down" };
      sea.overlay.append(shipAt(whole, place.fault ? "ghost illegal" : "ghost"));
      if (place.fault)
        sea.overlay.append(...cellsOf(shown).map((c) => markAt(spotOf(c), "barred")));
    }

    if (draft.stuck) tell(_("Dead end: the other ships cannot fit. Take a ship back."), "bad");
    else if (place?.fault) tell(place.fault, "bad");
    else if (place) tell(_("The ship fits at {place}.", { place: said(place.ship) }), "good");
    else if (draft.ready)
      tell(_("All placed. Confirm the fleet, or drag a ship to move it."), "good");
    else if (under) tell(_("Drag this ship to move it, or pick it to take it back."), "");
    else tell(_("Pick a cell for the ship's top or left end, or drag a ship there."), "");
  }

  /**
   * @param {string} words
   * @param {"good" | "bad" | ""} tone
   */
  function tell(words, tone) {
    if (verdict.textContent !== words) verdict.textContent = words;
    verdict.dataset.tone = tone;
  }

  sea.grid.addEventListener("pointerdown", onPress);
  sea.grid.addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLElement) point(target.dataset.cell ?? null);
  });
  sea.grid.addEventListener("focusout", () => point(null));
  sea.grid.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    if (event.button === 2) order("rotate");
  });
  root.addEventListener("advice", onAdvice, { signal });
  addEventListener("pointermove", onMove, { signal });
  addEventListener("pointerup", onRelease, { signal });
  addEventListener("pointercancel", onRelease, { signal });
  shortcuts(root, signal, (key) => key === ROTATE && (() => order("rotate")));

  return {
    element,
    focus: sea.focus,

    /** @param {Table} next */
    async update(next) {
      draft = /** @type {Draft} */ (next.draft);
      const ships = shipsByCell(draft.ships);
      for (const [name, cell] of sea.cells) {
        const ship = ships.get(name)?.name;
        cell.dataset.state = ship ? "ship" : "open";
        const label = ship && _("{cell}: ship {ship}", { cell: said(name), ship: said(ship) });
        setAria(cell, { label: label ?? said(name) });
      }
      sea.pieces.replaceChildren(...draft.ships.map((name) => shipAt(shipOf(name))));
      element.dataset.direction = draft.direction;
      shipDock.update(draft);
      sea.drawAim();
      preview();
      sync(draft.ships);
    },
  };
}

/**
 * The command that puts a lifted ship where it was.
 * @param {Ship | undefined} ship
 */
function wayBack(ship) {
  return ship ? `${nameOf(ship)} ${ship.down ? "down" : "across"}` : null;
}

/**
 * @param {PointerEvent} from
 * @param {PointerEvent} to
 */
function distance(from, to) {
  return Math.hypot(to.clientX - from.clientX, to.clientY - from.clientY);
}
