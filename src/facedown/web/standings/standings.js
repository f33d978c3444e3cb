// A ranked list whose rows slide to their new places. It needs standings.css.

import { animate, html } from "../dom.js";

/**
 * @typedef {object} Entry
 * @property {string} id Stays the same when the rank or the name changes.
 * @property {string} name
 * @property {number | null} [rank] Null for someone who has no result yet.
 * @property {string} [mark] A badge beside the name.
 * @property {string} [score]
 * @property {string} [detail] A second figure, such as the one that breaks ties.
 * @property {"own" | "absent" | "level"} [style] A `level` is one of the built-in agents.
 * @property {string} [href] Where the name leads.
 * @property {{low: number, middle: number, high: number}} [interval] On a scale from 0 to 1.
 *   A rank that is only an estimate gets no medal.
 */

const MEDALS = ["gold", "silver", "bronze"];
// Early on, half of the list may share first place, and a medal would mean nothing.
const MOST_MEDALS = 5;
const SLIDE = { duration: 900, easing: "cubic-bezier(0.4, 0, 0.2, 1)" };

/** @type {CanvasRenderingContext2D | undefined} */
let ruler;

/** @param {string} label For screen readers. */
export function standingsList(label) {
  const element = html("ol", { class: "standings", "aria-label": label });
  /** @type {Map<string, ReturnType<typeof standingsRow>>} */
  let rows = new Map();

  /** @param {Entry[]} entries In order. */
  function draw(entries) {
    const places = new Map([...rows].map(([id, row]) => [id, placeOf(row.element)]));
    const before = rows;
    rows = new Map();
    for (const entry of entries) {
      const row = before.get(entry.id) ?? standingsRow();
      row.draw(entry, medalOf(entry, entries));
      rows.set(entry.id, row);
    }
    const items = [...rows.values()].map((row) => row.element);
    const isSame = (/** @type {Element} */ item, /** @type {number} */ at) => item === items[at];
    if (element.children.length === items.length && [...element.children].every(isSame)) return;
    const focused = element.querySelector("a:focus");
    element.replaceChildren(...items);
    if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
    for (const [id, row] of rows) slide(row.element, places.get(id));
  }

  return { element, draw };
}

function standingsRow() {
  const rank = html("span", { class: "rank" });
  const name = html("bdi");
  const mark = html("span", { class: "mark" });
  const detail = html("span", { class: "detail" });
  const score = html("b", { class: "score" });
  const link = html("a", {}, name);
  const who = html("span", { class: "who" }, link, mark);
  const interval = intervalBar();
  const element = html("li", {}, rank, who, interval.element, detail, score);
  let drawn = "";

  /**
   * @param {Entry} entry
   * @param {string} medal
   */
  function draw(entry, medal) {
    const wanted = JSON.stringify([entry, medal]);
    if (wanted === drawn) return;
    // A rating changes with every game, so its row would never stop glowing.
    const hasScored = drawn !== "" && !entry.interval && score.textContent !== (entry.score ?? "");
    drawn = wanted;
    element.className = [medal, entry.style].join(" ").trim();
    rank.textContent = entry.rank === null ? "–" : String(entry.rank ?? "");
    name.textContent = entry.name;
    name.style.setProperty("--length", String(lengthInEms(entry.name)));
    if (entry.href) link.href = entry.href;
    interval.draw(entry.interval);
    mark.textContent = entry.mark ?? "";
    detail.textContent = entry.detail ?? "";
    score.textContent = entry.score ?? "";
    if (!hasScored) return;
    const glow = { boxShadow: "inset 0 0 0 2em #e0b45880", offset: 0.1 };
    animate(element, [glow], { duration: 2500 });
    animate(score, [{ scale: 1.5, offset: 0.3 }], { duration: 700 });
  }

  return { element, draw };
}

/** An estimate and its interval, on a track. The figures beside it say the same in words. */
export function intervalBar() {
  const element = html("span", { class: "interval", "aria-hidden": true }, html("i"), html("b"));

  /** @param {Entry["interval"]} interval */
  function draw(interval) {
    element.hidden = !interval;
    for (const [name, at] of Object.entries(interval ?? {})) {
      element.style.setProperty(`--${name}`, `${100 * Math.min(1, Math.max(0, at))}%`);
    }
  }

  return { element, draw };
}

/**
 * @param {Entry} entry
 * @param {Entry[]} entries
 */
function medalOf({ rank, interval }, entries) {
  if (!rank || rank > MEDALS.length || interval) return "";
  return entries[MOST_MEDALS]?.rank === rank ? "" : MEDALS[rank - 1];
}

/**
 * How wide a name is, so that the style sheet can set a long one in smaller type.
 * @param {string} name
 */
function lengthInEms(name) {
  ruler ??= /** @type {CanvasRenderingContext2D} */ (html("canvas").getContext("2d"));
  ruler.font = `600 100px ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(name).width / 100;
}

/** @param {HTMLElement} item */
function placeOf({ offsetLeft: x, offsetTop: y }) {
  return { x, y };
}

/**
 * The row is already in its new place, and is animated from the old one (the FLIP technique).
 * @param {HTMLElement} item
 * @param {{x: number, y: number} | undefined} from Undefined for a new row.
 */
function slide(item, from) {
  if (!from) return animate(item, [{ opacity: 0, offset: 0 }], { duration: 500 });
  const { x, y } = placeOf(item);
  if (x === from.x && y === from.y) return;
  // A row that climbs passes over the others.
  const zIndex = x < from.x || (x === from.x && y < from.y) ? 2 : 1;
  const start = { translate: `${from.x - x}px ${from.y - y}px`, zIndex };
  return animate(item, [start, { translate: "0 0", zIndex }], SLIDE);
}
