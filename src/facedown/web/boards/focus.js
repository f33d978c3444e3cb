// Focus and keyboard helpers for boards. A board's root lies in the board host, which has the focus
// whenever no control on the board does.

import { isRendered } from "../dom.js";

/**
 * Focuses an element. It scrolls only for keyboard users, so that a touch never moves the page.
 * @param {HTMLElement | null | undefined} element
 */
export function focusOn(element) {
  element?.focus({ preventScroll: true });
  if (element?.matches(":focus-visible")) element.scrollIntoView({ block: "nearest" });
}

/**
 * Focuses a new board so that its shortcuts work, unless a control already has the focus.
 * @param {HTMLElement} root
 * @param {import("../types.js").Table} table The first table drawn.
 */
export function takeIdleFocus(root, { seat, replay, result }) {
  const plays = seat !== null && !replay && !result;
  const idle = document.activeElement?.matches("body, main, h1");
  if (plays && idle) root.parentElement?.focus({ preventScroll: true });
}

/**
 * Redraws a board. If that hides or removes the focused element, the first visible fallback gets
 * the focus.
 * @template Outcome
 * @param {HTMLElement} root
 * @param {() => Outcome} redraw
 * @param {() => (HTMLElement | undefined)[]} fallbacks
 */
export function keepingFocus(root, redraw, fallbacks) {
  const focused = root.contains(document.activeElement) ? document.activeElement : null;
  const outcome = redraw();
  if (focused && !isRendered(focused)) {
    const fallback = fallbacks().find((one) => one && isRendered(one));
    if (fallback) focusOn(fallback);
    else root.parentElement?.focus({ preventScroll: true });
  }
  return outcome;
}

/**
 * The character that a key types, in upper case, or else the key's name. On a non-Latin layout it
 * is the Latin letter at the same position.
 * @param {KeyboardEvent} event
 */
export function keyOf({ key, code }) {
  const typed = key.normalize("NFKC");
  if (/^[ -~]$/.test(typed)) return typed.toUpperCase();
  return /^(?:Key|Digit)(.)$/.exec(code)?.[1] ?? key;
}

/**
 * The letter by which a prompt names a move: the first of its label, if one key can type it.
 * @param {string} label
 */
export function initialOf(label) {
  return /^[A-ZА-Я]/.exec(label)?.[0];
}

/**
 * Single-key shortcuts. They work only while the board has the focus, so that dictation or typing
 * elsewhere makes no move. The typed letter is tried before the key's position, because the Russian
 * initials of Attack and Feint are on the F and A keys.
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 * @param {(key: string) => (() => unknown) | null | false | undefined} actionFor
 */
export function shortcuts(root, signal, actionFor) {
  /** @param {KeyboardEvent} event */
  function press(event) {
    const { target, ctrlKey, metaKey, altKey } = event;
    if (ctrlKey || metaKey || altKey || !(target instanceof Element)) return;
    const onBoard = root.contains(target) || target === root.parentElement;
    if (!onBoard || target.matches("input[type=text]")) return;
    const letter = event.key.length === 1 && actionFor(event.key.toUpperCase());
    const action = letter || actionFor(keyOf(event));
    if (!action) return;
    event.preventDefault();
    if (!event.repeat) action();
  }
  document.addEventListener("keydown", press, { signal });
}

/**
 * Roving tabindex: the group's buttons are one Tab stop, and the arrows, Home and End move among
 * them. After changing the buttons, call the returned function, which returns the current stop.
 * @param {HTMLElement} group
 */
export function oneTabStop(group) {
  let at = 0;
  const buttons = () => [...group.querySelectorAll("button")];

  function markStop() {
    const all = buttons();
    const focused = all.findIndex((button) => button === document.activeElement);
    at = focused >= 0 ? focused : Math.max(0, Math.min(at, all.length - 1));
    all.forEach((button, index) => (button.tabIndex = index === at ? 0 : -1));
    return all.at(at);
  }

  group.addEventListener("focusin", markStop);
  group.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const all = buttons();
    const next = {
      ArrowLeft: () => all.at(at - 1),
      ArrowRight: () => all[(at + 1) % all.length],
      ArrowUp: () => inNextRow(all[at], all.slice(0, at).reverse()),
      ArrowDown: () => inNextRow(all[at], all.slice(at + 1)),
      Home: () => all[0],
      End: () => all.at(-1),
    }[event.key];
    if (!next) return;
    event.preventDefault();
    focusOn(next());
  });
  markStop();
  return markStop;
}

/**
 * The nearest button in the next row, found by position because the rows wrap. If there is no next
 * row, the neighbouring button.
 * @param {HTMLElement} from
 * @param {HTMLElement[]} onward
 */
function inNextRow(from, onward) {
  /** @param {HTMLElement} one @param {HTMLElement} other */
  const inLine = (one, other) => Math.abs(one.offsetTop - other.offsetTop) < one.offsetHeight / 2;
  const first = onward.find((button) => !inLine(button, from));
  if (!first) return onward.at(0);
  const offset = (/** @type {HTMLElement} */ one) => Math.abs(one.offsetLeft - from.offsetLeft);
  return onward.filter((one) => inLine(one, first)).sort((a, b) => offset(a) - offset(b))[0];
}
