// The notation for cells and ships, and the types of Sea Battle's view and draft.

import { currentLanguage } from "../../language.js";

/** @typedef {{column: number, row: number}} Spot */
/** @typedef {Spot & {name: string, length: number, down: boolean}} Ship Its spot is its bow. */

/**
 * @typedef {object} View
 * @property {"place" | "battle" | "over"} phase
 * @property {string[]} target
 * @property {string[]} own
 * @property {{placed: boolean, ships: string[], afloat: number[], empty: string[]}[]} fleets
 * @property {{seat: 0 | 1, cell: string, answer: string, ship: string | null} | null} last
 */

/**
 * @typedef {object} Draft
 * @property {string[]} ships
 * @property {number[]} left
 * @property {number | null} length
 * @property {"across" | "down"} direction
 * @property {boolean} ready
 * @property {boolean} stuck
 * @property {Record<string, {ship: string, fault: string | null}>} places
 */

/** @typedef {import("../../types.js").Table<View, Draft>} Table */

export const LETTERS = "ABCDEFGHIJKLMNO";
const RUSSIAN_LETTERS = "АБВГДЕЖЗИКЛМНОП";

/** The columns as the reader's board is labelled. The notation is Latin in every language. */
export function shownLetters() {
  return currentLanguage() === "ru" ? RUSSIAN_LETTERS : LETTERS;
}

/** @param {string} name A cell or a ship in Latin notation. */
export function said(name) {
  return name.replace(/[A-O]/g, (letter) => shownLetters()[LETTERS.indexOf(letter)]);
}

/** @param {Spot} spot */
export function nameOf({ column, row }) {
  return `${LETTERS[column]}${row + 1}`;
}

/**
 * @param {string} cell
 * @returns {Spot}
 */
export function spotOf(cell) {
  return { column: LETTERS.indexOf(cell[0]), row: Number(cell.slice(1)) - 1 };
}

/**
 * @param {string} name Such as "A1-A4" or "D6".
 * @returns {Ship}
 */
export function shipOf(name) {
  const [bow, stern = bow] = name.split("-").map(spotOf);
  const length = stern.column - bow.column + stern.row - bow.row + 1;
  return { ...bow, name, length, down: stern.row > bow.row };
}

/** @param {Ship} ship */
export function cellsOf({ column, row, length, down }) {
  return Array.from({ length }, (_, step) =>
    nameOf(down ? { column, row: row + step } : { column: column + step, row }),
  );
}

/**
 * The ship in each cell that has one.
 * @param {string[]} names
 */
export function shipsByCell(names) {
  const ships = names.map(shipOf);
  return new Map(ships.flatMap((ship) => cellsOf(ship).map((cell) => [cell, ship])));
}
