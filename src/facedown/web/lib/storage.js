// JSON values in localStorage. If storage is blocked or full, they last until the tab closes.

const PREFIX = "facedown.";
/** @type {Map<string, unknown>} */
const unsaved = new Map();

/**
 * @template Value
 * @param {string} key
 * @param {Value} otherwise
 * @returns {Value}
 */
export function recall(key, otherwise) {
  if (unsaved.has(key)) return /** @type {Value} */ (unsaved.get(key) ?? otherwise);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} key
 * @param {unknown} value Null forgets the key.
 */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

/**
 * Calls back whenever another tab may have changed what is kept under a key.
 * @param {string} key
 * @param {() => void} changed
 * @param {AbortSignal} signal
 */
export function watchKey(key, changed, signal) {
  const check = (/** @type {StorageEvent} */ event) => event.key === PREFIX + key && changed();
  addEventListener("storage", check, { signal });
  // A page restored from the back-forward cache has missed the storage events.
  addEventListener("pageshow", ({ persisted }) => persisted && changed(), { signal });
}

/** @param {string[]} ids Removes every key that contains one of these. */
export function forgetAllAbout(ids) {
  const isAbout = (/** @type {string} */ key) => ids.some((id) => key.includes(id));
  for (const key of [...unsaved.keys()].filter(isAbout)) unsaved.delete(key);
  try {
    for (const key of Object.keys(localStorage).filter(isAbout)) localStorage.removeItem(key);
  } catch {
    // Storage is blocked, so there is nothing to remove.
  }
}
