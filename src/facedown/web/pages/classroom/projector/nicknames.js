// Whether the class sees nicknames. An event or a ladder stores this on the server. Before an event
// starts it is kept in the browser, where the teacher's form and the projector both find it.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { request } from "../../../lib/api.js";
import { recall, remember, watchKey } from "../../../lib/storage.js";

const KEY = "nicknames";

/** @returns {boolean} */
export function wantsNicknames() {
  return recall(KEY, false);
}

/**
 * @param {() => void} changed Called when another window changes the wish.
 * @param {AbortSignal} signal
 */
export function watchNicknames(changed, signal) {
  watchKey(KEY, changed, signal);
}

/**
 * @param {boolean} nicknames
 * @param {{path: string, token: string}} [event] With its path under /api.
 */
export async function setNicknames(nicknames, event) {
  remember(KEY, nicknames);
  if (event) await storeNicknames(nicknames, event);
}

/**
 * @param {boolean} nicknames
 * @param {{path: string, token: string}} subject An event or a ladder, with its path under /api.
 */
export async function storeNicknames(nicknames, { path, token }) {
  await request(`${path}/nicknames`, token, { nicknames }, { method: "PUT" });
}

/** @param {(nicknames: boolean) => unknown} onChange */
export function nicknamesField(onChange) {
  /** @type {HTMLInputElement} */
  const box = html("input", { type: "checkbox", onchange: () => onChange(box.checked) });
  return {
    box,
    element: html("label", { class: "check" }, box, _("Show nicknames instead of names")),
  };
}
