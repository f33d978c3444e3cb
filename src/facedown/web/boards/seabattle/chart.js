// A chart is one player's grid: labelled cells that take clicks and arrow keys, over a picture.

import { html, svg } from "../../dom.js";
import { focusOn, keyOf } from "../focus.js";
import { CELL, markAt } from "./art.js";
import { LETTERS, nameOf, shownLetters, spotOf } from "./notation.js";
import { touchControls } from "./touch-controls.js";

/** @import {Spot} from "./notation.js" */

/**
 * @typedef {object} Use What picking a cell does.
 * @property {(cell: string) => void} pick
 * @property {(cell: string) => {label: string, allowed: boolean}} offer What a pick would do.
 * @property {(cell: string) => void} [aim] Called with each cell that is aimed at.
 * @property {string} [shortcut] A key position that is reserved for a shortcut.
 */

/**
 * Translates a Cyrillic key when the columns are labelled in Russian.
 * @param {KeyboardEvent} event
 * @returns The column's Latin letter, "" if the letter is no column, or null for any other key.
 */
function inNotation({ key }) {
  if (shownLetters() === LETTERS || !/^\p{Script=Cyrillic}$/u.test(key)) return null;
  return LETTERS[shownLetters().indexOf(key.toUpperCase())] ?? "";
}

/**
 * @param {number} size
 * @param {Use} [use] Without it, the chart is read-only.
 */
export function chart(size, use) {
  const indexes = Array.from({ length: size }, (_, index) => index);
  /** @type {Map<string, HTMLElement>} */
  const cells = new Map();
  /** The grid's one stop for Tab. */
  let stop = nameOf({ column: 0, row: 0 });
  /** @type {string | null} */
  let aimed = null;
  let byFinger = false;
  let typedRow = "";
  const touch = touchControls(nudge, () => aimed && use?.pick(aimed));

  /** @param {Spot} spot */
  function makeCell(spot) {
    const name = nameOf(spot);
    const cell = html("div", {
      role: "gridcell",
      tabindex: name === stop ? 0 : -1,
      "data-cell": name,
      onpointerdown: (event) => (byFinger = event.pointerType !== "mouse"),
      onclick: () => (byFinger && touch.inUse() && name !== aimed ? aim(name) : use?.pick(name)),
      onfocus: () => stopAt(name),
      onkeydown: (event) => onKey(event, name),
    });
    cells.set(name, cell);
    return cell;
  }

  /** @param {string} name */
  function stopAt(name) {
    cells.get(stop)?.setAttribute("tabindex", "-1");
    cells.get(name)?.setAttribute("tabindex", "0");
    stop = name;
  }

  /** @param {string} name */
  function aim(name) {
    aimed = name;
    stopAt(name);
    drawAim();
    touch.say(cells.get(name)?.getAttribute("aria-label") ?? null);
    use?.aim?.(name);
  }

  /** @param {Spot} by */
  function nudge(by) {
    const { column, row } = spotOf(stop);
    const name = nameOf({ column: column + by.column, row: row + by.row });
    aim(aimed && cells.has(name) ? name : stop);
  }

  function drawAim() {
    touch.draw(aimed && use ? use.offer(aimed) : null);
    sights.replaceChildren();
    if (!aimed) return;
    const spot = spotOf(aimed);
    const [x, y] = [spot.column * CELL, spot.row * CELL];
    // The row and column are highlighted up to the rulers, because a finger hides the cell.
    const beams = `M${x} 0h${CELL}V${side}H${x}ZM0 ${y}H${side}v${CELL}H0Z`;
    sights.append(svg("path", { class: "beams", d: beams }), markAt(spot, "aim"));
  }

  /**
   * @param {KeyboardEvent} event
   * @param {string} name
   */
  function onKey(event, name) {
    if (event.altKey || event.metaKey) return;
    const { column, row } = spotOf(name);
    const key = keyOf(event);
    const busy = event.ctrlKey || key === use?.shortcut;
    const typed = busy ? undefined : byName(inNotation(event) ?? key, { column, row });
    const next =
      {
        ArrowLeft: { column: column - 1, row },
        ArrowRight: { column: column + 1, row },
        ArrowUp: { column, row: row - 1 },
        ArrowDown: { column, row: row + 1 },
        Home: { column: 0, row: event.ctrlKey ? 0 : row },
        End: { column: size - 1, row: event.ctrlKey ? size - 1 : row },
        PageUp: { column, row: 0 },
        PageDown: { column, row: size - 1 },
      }[key] ?? typed;
    if (next) {
      aimed = null;
      drawAim();
      focusOn(cells.get(nameOf(next)));
    } else if (key !== "Enter" && key !== " ") return;
    else if (!event.repeat) use?.pick(name);
    event.preventDefault();
  }

  /**
   * Typing a cell's name goes there: a letter to its column, and digits to their row.
   * @param {string} key
   * @param {Spot} from
   */
  function byName(key, from) {
    const digits = /^\d$/.test(key) ? [typedRow + key, key] : [];
    typedRow = digits.find((number) => indexes.includes(Number(number) - 1)) ?? "";
    if (typedRow) return { ...from, row: Number(typedRow) - 1 };
    const column = [...LETTERS.slice(0, size)].indexOf(key);
    return column < 0 ? undefined : { ...from, column };
  }

  // Each row needs a label, or a screen reader reads all its cells on entering it.
  const rows = indexes.map((row) => {
    const inRow = indexes.map((column) => makeCell({ column, row }));
    return html("div", { role: "row", "aria-label": row + 1 }, ...inRow);
  });
  const grid = html("div", { role: "grid", "aria-readonly": use ? null : true }, ...rows);

  const side = size * CELL;
  const lines = indexes.slice(1).map((n) => `M${n * CELL} 0V${side}M0 ${n * CELL}H${side}`);
  const [pieces, overlay, sights] = [svg("g"), svg("g"), svg("g")];
  const picture = svg(
    "svg",
    { viewBox: `0 0 ${side} ${side}`, "aria-hidden": true },
    svg("path", { class: "lines", d: lines.join("") }),
    pieces,
    overlay,
    sights,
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
    ruler("letters", [...shownLetters().slice(0, size)]),
    ruler(
      "numbers",
      indexes.map((index) => index + 1),
    ),
    html("div", { class: "water" }, picture, grid),
    use && touch.element,
  );

  return {
    element,
    grid,
    cells,
    pieces,
    overlay,
    drawAim,
    aimed: () => aimed,
    focus: () => focusOn(cells.get(stop)),

    /**
     * The cell under a pointer. It is found by position, as touch events keep their first target.
     * @param {PointerEvent} event
     */
    cellAt({ clientX, clientY }) {
      const box = grid.getBoundingClientRect();
      const column = Math.floor(((clientX - box.left) / box.width) * size);
      const row = Math.floor(((clientY - box.top) / box.height) * size);
      const name = nameOf({ column, row });
      return cells.has(name) ? name : null;
    },
  };
}
