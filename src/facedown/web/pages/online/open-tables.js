// Watches this browser's tables that wait for an opponent, and alerts the host on any screen when
// the game and its clock start.

import { html } from "../../dom.js";
import { _ } from "../../language.js";
import { owner, tokensAt } from "../../lib/identity.js";
import { recall, remember } from "../../lib/storage.js";
import { button, linkButton } from "../../shell/controls.js";
import { go } from "../../shell/router.js";
import { playCue } from "../../shell/sounds.js";
import { Connection } from "../table/connection.js";
import { withNames } from "../table/names.js";

/** @import {Table} from "../../types.js" */

let watching = new AbortController();

/** @returns {string[]} */
function openTables() {
  return recall("open-tables", []);
}

/**
 * @param {string} id
 * @param {boolean} isOpen
 */
function setOpen(id, isOpen) {
  const others = openTables().filter((other) => other !== id);
  if (isOpen === openTables().includes(id)) return;
  remember("open-tables", isOpen ? [...others, id] : others);
}

/** @param {Table} table The table that the table page has just received. */
export function noteTable({ id, seat, players, result }) {
  if (seat !== null) setOpen(id, players.includes(null) && !result);
  document.querySelector(`#game-begun[data-table="${id}"]`)?.remove();
}

/** Follows every open table but the one on the screen. Call it when the screen has changed. */
export function watchOpenTables() {
  watching.abort();
  watching = new AbortController();
  for (const id of openTables()) {
    const token = tokensAt(id)?.[0];
    if (!token) setOpen(id, false);
    else if (location.pathname !== `/play/${id}`) watch(id, token, watching.signal);
  }
}

owner.addEventListener("change", watchOpenTables);

/**
 * @param {string} id
 * @param {string} token
 * @param {AbortSignal} signal
 */
function watch(id, token, signal) {
  const lifetime = new AbortController();
  signal.addEventListener("abort", () => lifetime.abort());
  const connection = new Connection(id, token, lifetime.signal);

  function stop() {
    lifetime.abort();
    setOpen(id, false);
  }

  connection.onDenied = connection.onFailure = stop;
  connection.listen((table) => {
    if (table.players.includes(null) && !table.result) return;
    stop();
    if (!table.result) alertHost(table);
  });
}

/**
 * Alerts the host. If a clock is running, it goes to the table, unless another game is open.
 * @param {Table} table
 */
function alertHost(table) {
  const href = `/play/${table.id}`;
  if (location.pathname === href) return;
  playCue("turn");
  if (table.clock && !document.hidden && !location.pathname.startsWith("/play/")) return go(href);

  const words = withNames(
    (names) =>
      table.clock
        ? _("{name} has joined your table, and the clock is running.", names)
        : _("{name} has joined your table.", names),
    { name: table.players[1 - (table.seat ?? 0)] },
  );
  const close = { class: "quiet", "aria-label": _("Close"), onclick: () => notice.remove() };
  /** @type {HTMLElement} */
  const notice = html(
    "div",
    { id: "game-begun", role: "alert", "data-table": table.id },
    html("p", {}, words),
    linkButton("play", _("Go to your table"), { href, class: "primary" }),
    button("close", "", close),
  );
  document.querySelector("#game-begun")?.remove();
  document.body.append(notice);
}
