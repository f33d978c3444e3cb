// Joining words as the reader's language does.

import { currentLanguage } from "./language.js";

const WRITTEN_WITHOUT_SPACES = ["ja", "zh"];

/** @param {string[]} sentences */
export function joinSentences(sentences) {
  return sentences.join(WRITTEN_WITHOUT_SPACES.includes(currentLanguage()) ? "" : " ");
}

/**
 * @param {string[]} items
 * @param {"conjunction" | "disjunction"} [type] All of them, or any one.
 */
export function joinList(items, type = "conjunction") {
  return new Intl.ListFormat(currentLanguage(), { type }).format(items);
}

/**
 * Removes the key from a prompt such as "Draw a card (d)" on a touch screen.
 * @param {string} prompt
 */
export function forThisDevice(prompt) {
  return matchMedia("(any-hover: none)").matches ? prompt.replace(/ ?[(（]\p{L}[)）]/gu, "") : prompt;
}
