// The screens at /replay/{id}, for a finished table, and at /replay, for a record from a file.

import { get } from "../api.js";
import { html } from "../dom.js";
import { gameNamed } from "../games.js";
import { tokenFor, tokensAt } from "../identity.js";
import { _ } from "../language.js";
import { fileUrl } from "../shell/files.js";
import { setTitle } from "../shell/masthead.js";
import { loadBoard } from "../table/board.js";
import { unpack } from "./film.js";
import { offerToPlayOn } from "./play-on.js";
import { dropZone, openedFilm } from "./upload.js";
import { showViewer } from "./viewer.js";

/** @import {Screen} from "../shell/router.js" */
/** @import {Film} from "./film.js" */

/** @type {Screen} */
export async function showTableReplay(main, signal, id) {
  wait(main);
  const token = tokensAt(id)?.[0] ?? (await tokenFor());
  await watch(main, signal, unpack(await get(`/tables/${id}/film`, token)));
}

/** @type {Screen} */
export async function showFileReplay(main, signal) {
  wait(main);
  const film = await openedFilm();
  if (film) return watch(main, signal, film);
  if (signal.aborted) return;
  setTitle(_("Watch a replay"));
  main.replaceChildren(dropZone(signal, "h1"));
}

/** @param {HTMLElement} main */
function wait(main) {
  main.append(html("p", { class: "winding", role: "status" }, _("Preparing the replay…")));
}

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 * @param {Film} film
 */
async function watch(main, signal, film) {
  const game = await gameNamed(film.game.name);
  const mount = await loadBoard(game);
  if (signal.aborted) return;
  await showViewer(main, signal, {
    film,
    mount,
    picture: async (file) => (await fetch(fileUrl(`diagrams/${game.name}/${file}`))).text(),
    start: history.state?.start,
    playOn(table) {
      // Back from the new game then returns to this position.
      const start = { angle: table.seat, step: table.step };
      history.replaceState({ ...history.state, start }, "");
      offerToPlayOn(game, film, table);
    },
  });
}
