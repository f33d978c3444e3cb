// Draws the coach's advice over a game's board. A board opts in by giving its cells `data-move`.

import { html, setAria } from "../dom.js";
import { _ } from "../language.js";
import { drawPicture, heatScale } from "./pictures.js";

/** @import {Picture} from "./types.js" */

/** @param {HTMLElement} host */
export function wipeBoard(host) {
  for (const laid of host.querySelectorAll(".laid-advice")) {
    laid.parentElement?.removeAttribute("aria-labelledby");
    laid.parentElement?.removeAttribute("aria-description");
    laid.parentElement?.classList.remove("advised");
    laid.remove();
  }
  showMove(host, null);
}

/**
 * Sends the board an "advice" event, so that it can show a move that is more than one cell.
 * @param {HTMLElement} host
 * @param {string | null} move Null clears it.
 */
export function showMove(host, move) {
  host.firstElementChild?.dispatchEvent(new CustomEvent("advice", { detail: move }));
}

/**
 * Puts a picture on the board if the board has cells for it.
 * @param {HTMLElement} host
 * @param {Picture | null} picture
 * @param {{best?: string | string[] | null, played?: string, room?: number}} [how] The moves are
 *   ringed.
 * @returns What is left to show beside the board: the picture, or only its caption.
 */
export function layOnBoard(host, picture, { best, played, room } = {}) {
  wipeBoard(host);
  if (!picture) return null;
  const [places, allBest] = [cellsOf(host), [best ?? []].flat()];
  const isBest = (/** @type {string | null} */ move) => allBest.some((one) => one === move);
  const cells = picture.kind === "grid" ? picture.cells.flat() : [];
  if (picture.kind !== "grid" || !cells.some(({ move }) => places.has(move))) {
    return drawPicture(picture, { best: played && isBest(played) ? played : allBest[0], room });
  }

  const heat = heatScale(picture);
  const names = { best: _("Best move"), played: _("Played") };
  for (const [at, cell] of cells.entries()) {
    const place = places.get(cell.move);
    if (!place) continue;
    const advice = isBest(cell.move) ? "best" : cell.move === played ? "played" : null;
    const marks = { class: "laid-advice", "data-heat": heat(cell), "data-advice": advice };
    place.append(html("span", { ...marks, id: `advice-${at}`, "aria-hidden": true }, cell.text));
    place.classList.add("advised");
    // The accessible name is the board's label for the cell, followed by the value.
    place.id ||= `advised-${at}`;
    place.setAttribute("aria-labelledby", `${place.id} advice-${at}`);
    setAria(place, { description: advice && names[advice] });
  }
  const key = (/** @type {string} */ advice, /** @type {string} */ words) =>
    html("span", {}, html("i", { "data-heat": 1, "data-advice": advice }), words);
  return html(
    "p",
    { class: "overlay-key" },
    html("span", {}, _("On the board: {caption}", { caption: picture.caption })),
    !!best && key("best", names.best),
    !!played && !isBest(played) && key("played", names.played),
  );
}

/**
 * @param {HTMLElement} host
 * @returns {Map<string | null, Element>}
 */
function cellsOf(host) {
  const cells = [...host.querySelectorAll("[data-move]")];
  return new Map(cells.map((cell) => [cell.getAttribute("data-move"), cell]));
}
