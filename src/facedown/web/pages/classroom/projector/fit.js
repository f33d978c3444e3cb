// Scales content that was made for a scrolling page, such as a board, into a box of a fixed size.

import { html } from "../../../dom.js";

// Boards have one layout for a phone, and others from about 600, 700 and 920 pixels.
const WIDTHS = [400, 520, 720, 940];
// Another layout must be this much better to be worth a jump in mid-game.
const WORTH_CHANGING = 1.3;

/**
 * @param {HTMLElement} content
 * @param {AbortSignal} signal
 */
export function scaledToFit(content, signal) {
  const page = html("div", {}, content);
  const box = html("div", { class: "scaled" }, page);
  let width = 0;

  /** @param {number} pixels */
  function scaleAt(pixels) {
    page.style.width = `${pixels}px`;
    return Math.min(box.clientWidth / pixels, box.clientHeight / (page.offsetHeight || 1));
  }

  /**
   * A layout is good if it covers much of the box, and if its type is large.
   * @param {number} pixels
   */
  function meritAt(pixels) {
    const scale = scaleAt(pixels);
    const area = scale * pixels * scale * page.offsetHeight;
    return area * scale * (pixels === width ? WORTH_CHANGING : 1);
  }

  function fit() {
    // A layout chosen for a board that is still empty would be kept once it is drawn.
    if (!content.offsetHeight) return;
    const merits = WIDTHS.map(meritAt);
    width = WIDTHS[merits.indexOf(Math.max(...merits))];
    page.style.scale = String(scaleAt(width));
  }

  // Resizing inside the observer's callback would be reported as a loop.
  const observer = new ResizeObserver(() => requestAnimationFrame(fit));
  observer.observe(box);
  observer.observe(page);
  signal.addEventListener("abort", () => observer.disconnect());
  return box;
}
