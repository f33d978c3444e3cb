// How a live screen shows that the server is out of reach, or refuses.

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
