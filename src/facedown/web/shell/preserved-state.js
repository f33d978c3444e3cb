// Preserves a screen's state, such as typed text, when a change of language rebuilds the screen.

/** The abort reason of a screen's signal when the same screen is being rebuilt. */
export const REBUILDING = Symbol("rebuilding");

/** @type {Map<string, () => unknown>} */
const readers = new Map();
/** @type {Map<string, unknown>} */
let preserved = new Map();

/**
 * @template Value
 * @param {string} key
 * @param {() => Value} read Called if the screen is rebuilt.
 * @returns {Value | undefined} The previous screen's value. It is returned only once.
 */
export function preserve(key, read) {
  const value = /** @type {Value | undefined} */ (preserved.get(key));
  preserved.delete(key);
  readers.set(key, read);
  return value;
}

/** @param {boolean} rebuilding Whether the next screen is this one again. */
export function savePreserved(rebuilding) {
  // Values that the screen has not asked for yet are kept for the next rebuild.
  if (!rebuilding) preserved = new Map();
  else for (const [key, read] of readers) preserved.set(key, read());
  readers.clear();
}

/**
 * Gives a screen's forms what was typed and chosen in them before it was rebuilt.
 * @param {HTMLElement} main
 */
export function preserveForms(main) {
  const fields = () => /** @type {HTMLInputElement[]} */ ([...main.querySelectorAll(FIELDS)]);
  const read = () => fields().map(({ value, checked }) => ({ value, checked }));
  const [before, now] = [preserve("forms", read), fields()];
  if (before?.length === now.length) now.forEach((field, at) => Object.assign(field, before[at]));
}

const FIELDS = "form :is(select, input:not([type=file]))";
