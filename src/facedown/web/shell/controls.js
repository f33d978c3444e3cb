// Icons, buttons, and helpers for click handlers.

import { html, svg } from "../dom.js";

/** @import {Attributes} from "../dom.js" */

// Strokes on a 24 by 24 grid.
const ICONS = {
  again: "M4.5 12a7.5 7.5 0 1 0 2.4-5.5L4 9M4 4v5h5",
  back: "M15 5l-7 7 7 7",
  book: "M12 6.5C10 5 7 4.5 3.5 5v13c3.5-.5 6.5 0 8.5 1.5 2-1.5 5-2 8.5-1.5V5C17 4.5 14 5 12 6.5v13",
  bulb: "M9 16.5c0-2.5-3-3.5-3-7a6 6 0 0 1 12 0c0 3.5-3 4.5-3 7zM10 20h4",
  chart: "M4 4v16h16M8 15l3.5-4.5 3 2.5L19.5 7",
  clock: "M12 3.5a8.5 8.5 0 1 0 0 17 8.5 8.5 0 0 0 0-17M12 7.5V12l3 2",
  close: "M6 6l12 12M18 6 6 18",
  code: "M8.5 7 3.5 12l5 5M15.5 7l5 5-5 5M13.2 5l-2.4 14",
  computer: "M5 9h14v10H5zM12 9V5m-1 0h2M9 13v1.5m6-1.5v1.5M2 13v3m20-3v3",
  cup: "M7 4h10v5a5 5 0 0 1-10 0zM7 6H3.5c0 3 1.5 5 4 5.2M17 6h3.5c0 3-1.5 5-4 5.2M12 14v6m-4 0h8",
  download: "M12 4v11m-4.5-4.5L12 15l4.5-4.5M5 19.5h14",
  equal: "M6 9h12M6 15h12",
  eye: "M2.5 12Q12 0 21.5 12 12 24 2.5 12zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5",
  film: "M4 5h16v14H4zM8 5v14m8-14v14M4 9.5h4m-4 5h4m8-5h4m-4 5h4",
  first: "M6 5v14M18 5l-7 7 7 7",
  flag: "M6 21V4m0 1h13l-3 4 3 4H6",
  forward: "M9 5l7 7-7 7",
  globe: "M12 3.5a8.5 8.5 0 1 0 0 17 8.5 8.5 0 0 0 0-17c-5 4-5 13 0 17 5-4 5-13 0-17M3.5 12h17",
  home: "M3.5 11.5 12 4l8.5 7.5M6 10v10h4.5v-5h3v5H18V10",
  last: "M18 5v14M6 5l7 7-7 7",
  letters: "M2.5 6H13M7.8 3.5V6M11 6c-1 4.5-4 7.5-8 9M5 8.5c1 2.5 3 4.5 6 6M12.5 20.5l4.5-11 4.5 11M14 17h6",
  link: "M9.5 14.5l5-5M11 7l1.5-1.5a4.2 4.2 0 0 1 6 6L17 13m-4 4-1.5 1.5a4.2 4.2 0 0 1-6-6L7 11",
  moon: "M19.5 14.5a8 8 0 1 1-10-10 7 7 0 0 0 10 10z",
  pause: "M7.5 5h2v14h-2zM14.5 5h2v14h-2z",
  pencil: "M4.5 19.5l1-4.5L16 4.5 19.5 8 9 18.5zM13.5 7l3.5 3.5",
  people: "M9 5a3 3 0 1 0 0 6 3 3 0 0 0 0-6M2.5 19c.5-6.5 12.5-6.5 13 0M15.5 5.2a3 3 0 0 1 0 5.6M17.5 14.5q3.7 1 4 4.5",
  person: "M12 4.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7M5 20c.5-7 13.5-7 14 0",
  play: "M8 5v14l11-7z",
  plus: "M12 5v14M5 12h14",
  printer: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z",
  silence: "M4 9.5h3.5L12 5.5v13l-4.5-4H4zM16 9.5l5 5m0-5-5 5",
  sliders: "M4 7h16M4 17h16M9 4v6m6 4v6",
  sound: "M4 9.5h3.5L12 5.5v13l-4.5-4H4zM15.5 9.5q2 2.5 0 5M18.5 6.5q4.5 5.5 0 11",
  sun: "M12 8.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7M12 3v2m0 14v2M3 12h2m14 0h2M5.5 5.5 7 7m10 10 1.5 1.5m0-13L17 7M7 17l-1.5 1.5",
  swap: "M4 8h16m-4-4 4 4-4 4M20 16H4m4-4-4 4 4 4",
  undo: "M8.5 5 4 9.5 8.5 14M4 9.5h11a4.75 4.75 0 0 1 0 9.5h-4",
  upload: "M12 15V4M7.5 8.5 12 4l4.5 4.5M5 19.5h14",
  warning: "M12 4 21 19.5H3zM12 10v4m0 2.7v.1",
};

/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export function icon(name) {
  const attributes = { class: `icon icon-${name}`, viewBox: "0 0 24 24", "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}

/**
 * @param {Icon | null} picture
 * @param {string} label
 * @param {Attributes} attributes
 */
export function button(picture, label, attributes) {
  const all = { type: "button", ...asButton(attributes) };
  return html("button", all, picture && icon(picture), label);
}

/**
 * @param {Icon} picture
 * @param {string} label
 * @param {Attributes} attributes
 */
export function linkButton(picture, label, attributes) {
  return html("a", asButton(attributes), icon(picture), label);
}

/** @param {Attributes} attributes */
function asButton(attributes) {
  return { ...attributes, class: ["button", attributes.class].join(" ").trim() };
}

/**
 * Closes a dialog on a click outside it. `closedby` would also close it on a double tap's second
 * half.
 * @param {HTMLDialogElement} dialog
 */
export function closeOnBackdrop(dialog) {
  /** @param {MouseEvent} event */
  function isOutside({ target, clientX: x, clientY: y }) {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    return target === dialog && (x < left || x > right || y < top || y > bottom);
  }
  // A drag that selects text may also end outside.
  let beganOutside = false;
  dialog.addEventListener("pointerdown", (event) => (beganOutside = isOutside(event)));
  dialog.addEventListener("click", (event) => beganOutside && isOutside(event) && dialog.close());
}

/**
 * Wraps slow work so that a double click does it once.
 * @template {unknown[]} Arguments
 * @param {(...given: Arguments) => Promise<unknown>} work
 * @returns {(...given: Arguments) => Promise<void>}
 */
export function oneAtATime(work) {
  let busy = false;
  return async (...given) => {
    if (busy) return;
    busy = true;
    await work(...given).finally(() => (busy = false));
  };
}
