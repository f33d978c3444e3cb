// Where a board's focus goes, and which keys are the board's. A board's root lies in a stand,
// which holds the focus whenever no control on the board does.

import { isRendered } from "../dom.js";

/**
 * Scrolls only for a keyboard: under a finger, the page must stay where it is.
 * @param {HTMLElement | null | undefined} element
 */
export function focusOn(element) {
  element?.focus({ preventScroll: true });
  if (element?.matches(":focus-visible")) element.scrollIntoView({ block: "nearest" });
}

/**
 * A player who has just sat down finds the board's keys working, unless the focus is in use.
 * @param {HTMLElement} root
 * @param {import("../types.js").Table} table The first to be drawn.
 */
export function takeIdleFocus(root, { seat, replay, result }) {
  const plays = seat !== null && !replay && !result;
  const idle = document.activeElement?.matches("body, main, h1");
  if (plays && idle) root.parentElement?.focus({ preventScroll: true });
}

/**
 * Redraws a board. If that hides or removes what had the focus, the first heir in sight gets it.
 * @template Outcome
 * @param {HTMLElement} root
 * @param {() => Outcome} redraw
 * @param {() => (HTMLElement | undefined)[]} heirs
 */
export function keepingFocus(root, redraw, heirs) {
  const focused = root.contains(document.activeElement) ? document.activeElement : null;
  const outcome = redraw();
  if (focused && !isRendered(focused)) {
    const heir = heirs().find((one) => one && isRendered(one));
    if (heir) focusOn(heir);
    else root.parentElement?.focus({ preventScroll: true });
  }
  return outcome;
}

/**
 * The character that a key stands for, in upper case, or else the key's name. On a keyboard with
 * no Latin letters, the keys in the same places do.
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
 * Single keys that work only while the board has the focus, so that dictation or a slip of the
 * hand elsewhere on the page makes no move. The letter typed counts before the key's place, for
 * the Russian letters for Attack and Feint lie on F and A.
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
 * Makes the buttons in a group one stop for Tab, however many they are. The arrows, Home and End
 * walk them. Call what it returns after changing the buttons: it gives the one that is the stop.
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
 * Rows are wherever the layout has wrapped, so it takes geometry. In the last row, or the only
 * one, the neighbour will do.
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
