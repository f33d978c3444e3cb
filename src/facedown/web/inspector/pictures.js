// Inlines the SVG diagrams, highlights their active parts and makes their arrows clickable.

import { arrowName } from "./rows.js";

/** @import {Activity} from "./activity.js" */
/** @import {Automaton} from "./types.js" */

/** @param {string} text A diagram that Facedown drew, in which a game's words are only text. */
export function parsePicture(text) {
  const root = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  if (!(root instanceof SVGSVGElement)) throw new Error("The picture is not SVG.");
  const picture = document.importNode(root, true);
  picture.style.setProperty("--drawn-width", `${picture.viewBox.baseVal.width}px`);
  picture.style.setProperty(
    "--aspect",
    String(picture.viewBox.baseVal.width / picture.viewBox.baseVal.height),
  );
  picture.removeAttribute("width");
  picture.removeAttribute("height");
  return picture;
}

/**
 * Turns each arrow of a transition graph into a button.
 * @param {Element} graph
 * @param {Automaton} automaton
 * @param {(row: number) => void} onPick
 */
export function makeArrowsPickable(graph, automaton, onPick) {
  graph.setAttribute("role", "group");
  for (const row of automaton.rows) {
    for (const source of [...row.from, "any"]) {
      const arrow = part(graph, `${automaton.id}-row-${row.index}-${source}`);
      if (!arrow) continue;
      const name = arrowName(automaton, row, source === "any" ? row.from : [source]);
      arrow.dataset.row = String(row.index);
      arrow.setAttribute("role", "button");
      arrow.setAttribute("tabindex", "0");
      // The label starts with the visible text, which is what a voice control user will say.
      const written = [...arrow.querySelectorAll("text")].map((line) => line.textContent?.trim());
      arrow.setAttribute("aria-label", `${written.join(" ")}. ${name}`);
      // A thin line is hard to click, so a wide invisible copy lies over it.
      const reach = /** @type {Element | undefined} */ (arrow.querySelector("path")?.cloneNode());
      reach?.setAttribute("class", "reach");
      if (reach) arrow.append(reach);
      arrow.addEventListener("click", () => onPick(row.index));
      arrow.addEventListener("keydown", (event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        onPick(row.index);
      });
    }
  }
}

/**
 * Highlights the current state and the transitions taken, in a diagram or a table.
 * @param {Element} sheet
 * @param {string} id The automaton shown.
 * @param {Activity} activity
 * @returns {Element | undefined} The part to scroll into view.
 */
export function highlight(sheet, id, { states, taken }) {
  const own = taken.filter(({ automaton }) => automaton === id);
  const arrows = own.map(
    ({ row, source }) =>
      part(sheet, `${id}-row-${row}-${source}`) ??
      part(sheet, `${id}-row-${row}-any`) ??
      sheet.querySelector(`tr[data-row="${row}"]`),
  );
  const running = Object.keys(states).map((id) => part(sheet, `nest-${id}`));
  const state = part(sheet, `${id}-state-${states[id]}`);
  mark(sheet, "current", [state, ...running]);
  mark(sheet, "taken", arrows);
  // Rows between the same two states share one line, and a later copy would cover the lit one.
  const lit = arrows.map(lineOf);
  for (const arrow of sheet.querySelectorAll("g[data-row]")) {
    arrow.classList.toggle("covering", !arrows.includes(arrow) && lit.includes(lineOf(arrow)));
  }
  return arrows.at(-1) ?? state ?? undefined;
}

/** @param {Element | null} arrow */
function lineOf(arrow) {
  return arrow?.querySelector("path")?.getAttribute("d");
}

/**
 * @param {Element} sheet
 * @param {string} name
 * @param {(Element | null)[]} parts
 */
function mark(sheet, name, parts) {
  for (const old of sheet.querySelectorAll(`.${name}`)) {
    old.classList.remove(name);
    old.removeAttribute("aria-current");
  }
  for (const part of parts) {
    part?.classList.add(name);
    part?.setAttribute("aria-current", "true");
  }
}

/**
 * @param {Element} sheet
 * @param {string} id
 * @returns {SVGElement | null}
 */
function part(sheet, id) {
  return sheet.querySelector(`#${CSS.escape(id)}`);
}
