// The client-side router. It shows one screen for the address, and handles links, Back and Forward.

import { _ } from "../language.js";
import { showErrorPage } from "./error-page.js";
import { mainElement, setScreen } from "./header.js";
import { preserveForms, REBUILDING, savePreserved } from "./preserved-state.js";

/**
 * Fills `main`. The signal aborts when the user leaves. `parts` are the route's captured groups.
 * @typedef {(main: HTMLElement, signal: AbortSignal, ...parts: string[]) => Promise<void>} Screen
 */

/** @type {[RegExp, Screen][]} */
let routes = [];
let visit = new AbortController();

/** @param {typeof routes} screens */
export function startRouter(screens) {
  routes = screens;
  addEventListener("popstate", () => show());
  addEventListener("click", followLink);
  show();
}

/**
 * A screen whose module is fetched when it is first shown.
 * @param {() => Promise<Screen>} load
 * @returns {Screen}
 */
export function lazy(load) {
  return async (main, signal, ...parts) => {
    const screen = await load();
    if (!signal.aborted) await screen(main, signal, ...parts);
  };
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

/** Shows the same screen again, in the current language. */
export function rebuildScreen() {
  return show({ rebuilding: true });
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element && event.target.closest("a");
  const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (event.defaultPrevented) return;
  if (!link || modified || link.download || link.target) return;
  if (link.origin !== location.origin) return;
  if (!routes.some(([pattern]) => pattern.test(link.pathname))) return;
  event.preventDefault();
  go(link.pathname);
}

async function show({ rebuilding = false } = {}) {
  savePreserved(rebuilding);
  visit.abort(rebuilding ? REBUILDING : undefined);
  const { signal } = (visit = new AbortController());
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();

  const previous = document.querySelector("main");
  const main = mainElement();
  setScreen(main, "");
  previous?.remove();
  document.body.append(main);
  if (previous && !rebuilding) main.focus({ preventScroll: true });
  await fill(main, signal);
  if (signal.aborted) return;
  preserveForms(main);
  // Focusing the heading makes a screen reader announce the page, unless the screen set the focus.
  const heading = main.querySelector("h1");
  if (heading && document.activeElement === main) {
    heading.tabIndex = -1;
    heading.focus({ preventScroll: true });
  }
}

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 */
async function fill(main, signal) {
  const path = location.pathname;
  const [pattern, screen] = routes.find(([pattern]) => pattern.test(path)) ?? [];
  if (!pattern || !screen) return showErrorPage(main, _("There is no such page"), "");
  try {
    await screen(main, signal, ...(pattern.exec(path) ?? []).slice(1));
  } catch (error) {
    if (signal.aborted) return;
    const cause = error instanceof Error ? error.message : "";
    showErrorPage(main, _("This page could not be opened"), cause, () => location.reload());
  }
}
