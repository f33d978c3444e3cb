// Takes a student to another screen without being asked, but never in the middle of a tap.

// Longer than the gap in a double tap.
const QUIET_MS = 600;
// A finger that rests on the screen must not cost the student a game on time.
const LONGEST_HOLD_MS = 4000;

/**
 * @param {(path: string) => void} go
 * @param {AbortSignal} signal
 * @returns {(path: string | null, delayMs?: number) => void} Sets where to go, and how soon at the
 *   earliest. Naming the same path again does not restart the delay, and null cancels.
 */
export function redirector(go, signal) {
  /** @type {string | null} */
  let target = null;
  let [isDue, isBusy] = [false, false];
  let [dueTimer, busyTimer] = [0, 0];

  function check() {
    if (target && isDue && !isBusy && !signal.aborted) go(target);
  }

  /** @param {number} ms */
  function holdFor(ms) {
    isBusy = true;
    clearTimeout(busyTimer);
    busyTimer = setTimeout(() => {
      isBusy = false;
      check();
    }, ms);
  }

  addEventListener("pointerdown", () => holdFor(LONGEST_HOLD_MS), { capture: true, signal });
  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, () => holdFor(QUIET_MS), { capture: true, signal });
  }

  return (path, delayMs = 0) => {
    if (path === target) return;
    [target, isDue] = [path, false];
    clearTimeout(dueTimer);
    dueTimer = setTimeout(() => {
      isDue = true;
      check();
    }, delayMs);
  };
}
