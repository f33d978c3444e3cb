// The coach's bar charts and heat maps, and the "Estimate" badge.

import { html } from "../dom.js";
import { _ } from "../language.js";

/** @import {Bars, Cell, Grid, Picture} from "./types.js" */

const HOTTEST = 5;

/**
 * @param {Picture} picture
 * @param {object} [how]
 * @param {string} [how.best] The move whose cell is ringed.
 * @param {(move: string) => void} [how.onPick] Makes a button of each cell that is a move.
 * @param {number} [how.room] How many columns can be read where it is shown.
 */
export function drawPicture(picture, { best, onPick, room = 10 } = {}) {
  const drawing =
    picture.kind === "bars" ? bars(picture) : grid(fitted(picture, room), best, onPick);
  return html("figure", { class: "picture" }, drawing, html("figcaption", {}, picture.caption));
}

export function estimateMark() {
  return html("span", { class: "estimate" }, _("Estimate"));
}

/**
 * Scales a cell's heat relative to the likeliest cell, whose own chance may be low.
 * @param {Grid} picture
 * @returns {(cell: Cell) => number} From 0, for no chance at all, to `HOTTEST`.
 */
export function heatScale({ cells }) {
  const most = Math.max(...cells.flat().map(({ share }) => share));
  return ({ share }) => share && 1 + Math.floor((share / most) ** 2 * (HOTTEST - 0.5));
}

/**
 * Transposes a grid that is too wide, if that makes it narrower.
 * @param {Grid} picture
 * @param {number} room
 */
function fitted(picture, room) {
  const { columns, rows, cells } = picture;
  if (columns.length <= Math.max(room, rows.length)) return picture;
  const turned = columns.map((_column, at) => cells.map((row) => row[at]));
  return { ...picture, columns: rows, rows: columns, cells: turned };
}

/** @param {Bars} picture */
function bars({ bars }) {
  const rows = bars.map(({ label, share, text }) =>
    html("div", { "--share": share }, html("dt", {}, label), html("dd", {}, text)),
  );
  return html("dl", { class: "bars" }, ...rows);
}

/**
 * @param {Grid} picture
 * @param {string | undefined} best
 * @param {((move: string) => void) | undefined} onPick
 */
function grid(picture, best, onPick) {
  const heat = heatScale(picture);
  const all = picture.cells.flat();
  const offersMoves = all.some(({ move }) => move);
  const longest = (/** @type {string[]} */ texts) => Math.max(...texts.map((x) => x.length));
  const widest = longest([...picture.columns, ...all.map(({ text }) => text)]);
  const letters = longest(picture.rows) + picture.columns.length * widest;

  /** @param {Cell} cell */
  function draw(cell) {
    const { move, text } = cell;
    const said = cell.said ?? move ?? "";
    const label = _("{move}: {value}", { move: said, value: text });
    const attributes = { type: "button", tabindex: -1, "aria-label": label };
    const pick =
      move && onPick && html("button", { ...attributes, onclick: () => onPick(said) }, text);
    const marks = { "data-heat": heat(cell), "data-advice": move === best ? "best" : null };
    return html("td", { ...marks, class: offersMoves && !move ? "spent" : null }, pick || text);
  }

  const heads = picture.columns.map((column) => html("th", { scope: "col" }, column));
  const rows = picture.cells.map((cells, row) =>
    html("tr", {}, html("th", { scope: "row" }, picture.rows[row]), ...cells.map(draw)),
  );
  const table = html(
    "table",
    { class: "heat-grid", "--columns": heads.length, "--letters": letters, onkeydown: walk },
    html("thead", {}, html("tr", {}, html("td"), ...heads)),
    html("tbody", {}, ...rows),
  );
  // The whole grid is one stop for Tab.
  const first = table.querySelector("[data-advice] button") ?? table.querySelector("button");
  first?.setAttribute("tabindex", "0");
  return table;
}

/** @param {KeyboardEvent} event An arrow goes to the nearest button in its direction. */
function walk(event) {
  const ways = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
  const way = ways[/** @type {keyof typeof ways} */ (event.key)];
  const from = /** @type {HTMLElement} */ (event.target);
  const [line, table] = [from.closest("tr"), from.closest("table")];
  let [row, column] = [line?.rowIndex ?? 0, from.closest("td")?.cellIndex ?? 0];
  if (!way) return;
  event.preventDefault();
  for (let cell; (cell = table?.rows[(row += way[0])]?.cells[(column += way[1])]); ) {
    const to = cell.querySelector("button");
    if (!to) continue;
    [from.tabIndex, to.tabIndex] = [-1, 0];
    return to.focus();
  }
}
