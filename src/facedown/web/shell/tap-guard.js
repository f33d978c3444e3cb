// Blocks ghost clicks. When a dialog, a banner or a new screen puts another control under the
// finger, the rest of a double tap must not press it. Quick taps on one control, or on neighbouring
// controls that stay in place, all count.

const CONTROLS = "a, button, input, label, select, summary, [role=gridcell]";
// The usual limits of a double click and of a double tap.
const DOUBLE_TAP_MS = 500;
const MOUSE_PX = 5;
const FINGER_PX = 40;

/**
 * @typedef {object} Tap
 * @property {number} x
 * @property {number} y
 * @property {number} time
 * @property {Element | null} control
 * @property {Element | null} under The control at the exact point. Browsers may send a near miss to
 *   `control`.
 */

export function guardTaps() {
  /** @type {Tap | undefined} The last tap that counted. */
  let aimed;
  /** @type {"aimed" | "stray" | null} The press that has yet to become a click. */
  let pending = null;

  /** @param {PointerEvent} event */
  function press(event) {
    const { clientX: x, clientY: y, timeStamp: time, target } = event;
    if (aimed && repeats(event, aimed) && isReplaced(aimed, target)) {
      // Every tap in a quick series is compared with the first one's control.
      [pending, aimed] = ["stray", { ...aimed, time }];
    } else {
      [pending, aimed] = ["aimed", { x, y, time, control: controlOf(target), under: controlAt(x, y) }];
    }
  }

  /** @param {MouseEvent} event */
  function filter(event) {
    // A key or a screen reader clicks without a press.
    if (!aimed || !pending || (event.type === "click" && event.detail === 0)) return;
    // A touch clicks whatever is there when the finger lifts, which may have just appeared.
    const isStray = pending === "stray" || isReplaced(aimed, event.target);
    if (event.type === "click") pending = null;
    if (!isStray) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  addEventListener("pointerdown", press, { capture: true });
  addEventListener("pointercancel", () => (pending = null), { capture: true });
  for (const type of /** @type {const} */ (["pointerdown", "mousedown", "click"])) {
    addEventListener(type, filter, { capture: true });
  }
}

/**
 * @param {PointerEvent} press
 * @param {Tap} before
 */
function repeats({ clientX, clientY, timeStamp, pointerType }, { x, y, time }) {
  const reach = pointerType === "mouse" ? MOUSE_PX : FINGER_PX;
  return timeStamp - time < DOUBLE_TAP_MS && Math.hypot(clientX - x, clientY - y) < reach;
}

/**
 * Whether the page has changed under a tap, so that the event goes to a different control.
 * @param {Tap} tap
 * @param {EventTarget | null} target
 */
function isReplaced({ x, y, control, under }, target) {
  return controlOf(target) !== control && controlAt(x, y) !== under;
}

/**
 * @param {number} x
 * @param {number} y
 */
function controlAt(x, y) {
  return controlOf(document.elementFromPoint(x, y));
}

/** @param {EventTarget | null} target */
function controlOf(target) {
  const control = target instanceof Element ? target.closest(CONTROLS) : null;
  return control instanceof HTMLLabelElement ? control.control : control;
}
