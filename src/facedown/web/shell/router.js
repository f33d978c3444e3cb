// One screen at a time, chosen by the address, so that links, Back and Forward all work.

import { html } from "../dom.js";
import { _ } from "../language.js";
import { showTrouble } from "./trouble.js";

/**
 * Fills `main`. The signal ends when the reader leaves; the rest is what the pattern captured.
 * @typedef {(main: HTMLElement, signal: AbortSignal, ...parts: string[]) => Promise<void>} Screen
 */

/** @type {[RegExp, Screen][]} */
let routes = [];
let visit = new AbortController();

/** @param {typeof routes} screens */
export function startRouter(screens) {
  routes = screens;
  addEventListener("popstate", show);
  addEventListener("click", followLink);
  show();
}

/**
 * @param {string} path
 * @param {{replace?: boolean, state?: unknown}} [how] The state stays with the history's entry.
 */
export function go(path, { replace = path === location.pathname, state = null } = {}) {
  history[replace ? "replaceState" : "pushState"](state, "", path);
  scrollTo(0, 0);
  show();
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element && event.target.closest("a");
  const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!link || modified || link.download || link.origin !== location.origin) return;
  if (!routes.some(([pattern]) => pattern.test(link.pathname))) return;
  event.preventDefault();
  go(link.pathname);
}

async function show() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();

  const previous = document.querySelector("main");
  const main = html("main", { tabindex: -1 });
  previous?.remove();
  document.body.append(main);
  if (previous) main.focus({ preventScroll: true });

  const path = location.pathname;
  const [pattern, screen] = routes.find(([pattern]) => pattern.test(path)) ?? [];
  if (!pattern || !screen) return showTrouble(main, _("There is no such page"), "");
  try {
    await screen(main, signal, ...(pattern.exec(path) ?? []).slice(1));
  } catch (error) {
    if (signal.aborted) return;
    const cause = error instanceof Error ? error.message : "";
    showTrouble(main, _("This page could not be opened"), cause, () => location.reload());
  }
}
