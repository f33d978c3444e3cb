// Standings that fill a box and never scroll. They use as many columns as gives the largest type.
// If that is still too small, the leaders stay in place and the others take turns.

import { html } from "../dom.js";
import { _ } from "../language.js";
import { standingsList } from "./standings.js";

/** @import {Entry} from "./standings.js" */

// A row's size with its gap, and the limits of its type, all in ems.
const [ROW_WIDTH, ROW_HEIGHT] = [15, 1.75];
const [SMALLEST, LARGE, LARGEST] = [0.85, 1.3, 2.2];
const PAGE_MS = 5000;

/**
 * @param {number} count
 * @param {number} width In ems.
 * @param {number} height
 */
function gridFor(count, width, height) {
  const most = Math.max(1, Math.floor(width / ROW_WIDTH / SMALLEST));
  const grids = Array.from({ length: most }, (_nothing, at) => {
    const [columns, rows] = [at + 1, Math.max(1, Math.ceil(count / (at + 1)))];
    const size = Math.min(LARGEST, width / columns / ROW_WIDTH, height / rows / ROW_HEIGHT);
    return { columns, rows, size };
  });
  const [best] = grids.sort((a, b) => b.size - a.size);
  if (best.size >= SMALLEST) return best;
  const columns = Math.max(1, Math.floor(width / ROW_WIDTH));
  return { columns, rows: Math.max(2, Math.floor(height / ROW_HEIGHT)), size: 1 };
}

/**
 * @param {string} label For screen readers.
 * @param {AbortSignal} signal
 * @param {string} [legend] Says what the figures in a row are.
 */
export function pagedStandings(label, signal, legend) {
  const list = standingsList(label);
  const box = html("div", {}, list.element);
  const range = html("span");
  const footer = html("p", {}, legend && html("span", {}, legend), range);
  const element = html("div", { class: "paged-standings" }, box, footer);
  /** @type {Entry[]} */
  let entries = [];
  let [page, ahead] = [0, 0];

  function draw() {
    if (!box.clientHeight) return;
    const em = parseFloat(getComputedStyle(box).fontSize);
    const total = entries.length;
    const { columns, rows, size } = gridFor(total, box.clientWidth / em, box.clientHeight / em);
    for (const [name, value] of Object.entries({ columns, rows, size })) {
      box.style.setProperty(`--${name}`, String(value));
    }
    element.classList.toggle("large", size >= LARGE);
    if (total <= columns * rows) {
      range.textContent = "";
      return list.draw(entries);
    }
    const perPage = columns > 1 ? rows : Math.floor(rows / 2);
    const staying = columns * rows - perPage;
    page %= Math.ceil((total - staying) / perPage);
    const start = staying + page * perPage;
    const shown = entries.slice(start, start + perPage);
    const first = ahead + start;
    const facts = { first: first + 1, last: first + shown.length, total: ahead + total };
    range.textContent = _("{first}–{last} of {total}", facts);
    list.draw([...entries.slice(0, staying), ...shown]);
  }

  const observer = new ResizeObserver(draw);
  observer.observe(box);
  const turning = setInterval(() => {
    page += 1;
    draw();
  }, PAGE_MS);
  signal.addEventListener("abort", () => {
    observer.disconnect();
    clearInterval(turning);
  });

  return {
    element,

    /**
     * @param {Entry[]} latest
     * @param {number} [elsewhere] How many leaders are shown outside the list, as on a podium.
     */
    draw(latest, elsewhere = 0) {
      [entries, ahead] = [latest, elsewhere];
      draw();
    },
  };
}
