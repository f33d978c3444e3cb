// One square of sea: a labelled grid that takes clicks and arrow keys, over a picture.

import { html, svg } from "../../dom.js";
import { CELL } from "./art.js";
import { LETTERS, nameOf, spotOf } from "./notation.js";

/** @import {Spot} from "./notation.js" */

/**
 * @param {number} size
 * @param {(cell: string) => void} onPick
 */
export function chart(size, onPick) {
  const indexes = Array.from({ length: size }, (_, index) => index);
  /** @type {Map<string, HTMLElement>} */
  const cells = new Map();

  /** @param {Spot} spot */
  function makeCell(spot) {
    const name = nameOf(spot);
    const cell = html("div", {
      role: "gridcell",
      tabindex: cells.size ? -1 : 0,
      "data-cell": name,
      onclick: () => onPick(name),
      onfocus: () => cells.forEach((other) => (other.tabIndex = other === cell ? 0 : -1)),
      onkeydown: (event) => onKey(event, name),
    });
    cells.set(name, cell);
    return cell;
  }

  /**
   * @param {KeyboardEvent} event
   * @param {string} name
   */
  function onKey(event, name) {
    if (event.altKey || event.metaKey) return;
    const { column, row } = spotOf(name);
    const next = {
      ArrowLeft: { column: column - 1, row },
      ArrowRight: { column: column + 1, row },
      ArrowUp: { column, row: row - 1 },
      ArrowDown: { column, row: row + 1 },
      Home: { column: 0, row: event.ctrlKey ? 0 : row },
      End: { column: size - 1, row: event.ctrlKey ? size - 1 : row },
      PageUp: { column, row: 0 },
      PageDown: { column, row: size - 1 },
    }[event.key];
    if (next) cells.get(nameOf(next))?.focus();
    else if (event.key === "Enter" || event.key === " ") onPick(name);
    else return;
    event.preventDefault();
  }

  const rows = indexes.map((row) =>
    html("div", { role: "row" }, ...indexes.map((column) => makeCell({ column, row }))),
  );
  const grid = html("div", { role: "grid" }, ...rows);

  const side = size * CELL;
  const lines = indexes.slice(1).map((n) => `M${n * CELL} 0V${side}M0 ${n * CELL}H${side}`);
  const [pieces, overlay] = [svg("g"), svg("g")];
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${side} ${side}`, "aria-hidden": true },
    svg("path", { class: "lines", d: lines.join("") }),
    pieces,
    overlay,
  );

  /**
   * @param {string} kind
   * @param {(string | number)[]} labels
   */
  const ruler = (kind, labels) =>
    html("div", { class: kind, "aria-hidden": true }, ...labels.map((x) => html("span", {}, x)));

  const element = html(
    "div",
    { class: "chart", "--size": size },
    ruler("letters", [...LETTERS.slice(0, size)]),
    ruler(
      "numbers",
      indexes.map((index) => index + 1),
    ),
    html("div", { class: "water" }, picture, grid),
  );

  return {
    element,
    grid,
    cells,
    pieces,
    overlay,

    /**
     * The cell under a pointer. A finger's events keep their first target, so it takes geometry.
     * @param {PointerEvent} event
     */
    cellAt({ clientX, clientY }) {
      const box = grid.getBoundingClientRect();
      const column = Math.floor(((clientX - box.left) / box.width) * size);
      const row = Math.floor(((clientY - box.top) / box.height) * size);
      const name = nameOf({ column, row });
      return cells.has(name) ? name : null;
    },

    focus() {
      [...cells.values()].find((cell) => cell.tabIndex === 0)?.focus({ preventScroll: true });
    },
  };
}
