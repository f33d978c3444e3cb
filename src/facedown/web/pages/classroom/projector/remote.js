// The keys of a presenter's remote control, which sends the arrows, or Page Down and Page Up.

export const FORWARD = [" ", "Enter", "ArrowRight", "PageDown"];
export const BACKWARD = ["ArrowLeft", "PageUp"];

/**
 * @param {string[]} keys
 * @param {() => unknown} action
 * @param {AbortSignal} signal
 */
export function onRemote(keys, action, signal) {
  /** @param {KeyboardEvent} event */
  function press(event) {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!keys.includes(event.key) || event.repeat) return;
    // Controls keep their own keys, but a button has no use for a remote control's.
    const own = [" ", "Enter"].includes(event.key) ? "a, button, select" : "select";
    if (event.target instanceof Element && event.target.closest(own)) return;
    event.preventDefault();
    action();
  }

  document.addEventListener("keydown", press, { signal });
}
