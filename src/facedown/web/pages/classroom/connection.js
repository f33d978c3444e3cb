// What live screens share: the notice of a lost connection, and drawing only what has changed.

import { html } from "../../dom.js";
import { _ } from "../../language.js";
import { showErrorPage } from "../../shell/error-page.js";

/**
 * @typedef {object} Connection
 * @property {(isDown: boolean) => void} onStatus
 * @property {(refusal: Error) => void} onDenied Nothing more arrives after it.
 */

/** Asking again would get the same refusal. */
export const DENIED = [401, 403, 404];

/** @type {Connection} For a screen whose other connection already has a notice. */
export const NO_NOTICE = { onStatus() {}, onDenied() {} };

/**
 * @param {HTMLElement} main
 * @returns {Connection}
 */
export function connectionNotice(main) {
  const notice = html("p", { id: "connection", role: "status" });
  main.append(notice);
  return {
    onStatus: (isDown) => setText(notice, isDown ? _("Reconnecting…") : ""),
    onDenied: ({ message }) => showErrorPage(main, _("This page could not be opened"), message),
  };
}

/**
 * Writing the same text again would make a screen reader repeat it.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Returns a function that fills the element from data. While the data is the same, so are the
 * reader's selection and scrolling. After a change, a control that has an id keeps the focus.
 * @template Data
 * @param {HTMLElement} element
 * @param {(data: Data) => import("../../dom.js").Child[]} build
 */
export function redrawer(element, build) {
  let drawn = "";
  return (/** @type {Data} */ data) => {
    const wanted = JSON.stringify(data);
    if (wanted === drawn) return;
    drawn = wanted;
    const focused = element.contains(document.activeElement) && document.activeElement?.id;
    element.replaceChildren(...html("div", {}, ...build(data)).childNodes);
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  };
}
