// Loads the style sheets that most visits do not need.

import { html } from "../dom.js";

/** @type {Map<string, Promise<unknown>>} */
const styleSheets = new Map();

/**
 * @param {string} href
 * @param {string} failure The error's message, if it cannot be loaded.
 */
export function loadStyleSheet(href, failure) {
  const loaded =
    styleSheets.get(href) ??
    new Promise((onload, fail) => {
      const onerror = () => fail(new Error(failure));
      document.head.append(html("link", { rel: "stylesheet", href, onload, onerror }));
    });
  styleSheets.set(href, loaded);
  return loaded;
}
