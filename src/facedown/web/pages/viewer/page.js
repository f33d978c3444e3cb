// The screens at /replay/{id} and /review/{id}, for a finished table, and at /replay, for a file.

import { isLevelName } from "../../coach/levels.js";
import { html } from "../../dom.js";
import { serverPictures } from "../../inspector/server-pictures.js";
import { _ } from "../../language.js";
import { get } from "../../lib/api.js";
import { gameNamed } from "../../lib/games.js";
import { standing, tokenFor, tokensAt } from "../../lib/identity.js";
import { oneAtATime } from "../../shell/controls.js";
import { setTitle } from "../../shell/header.js";
import { loadBoard } from "../table/board-host.js";
import { unpack } from "./film.js";
import { offerToPlayOn } from "./play-on.js";
import { dropZone, openedFilm } from "./upload.js";
import { showViewer } from "./viewer.js";

/** @import {Screen} from "../../shell/router.js" */
/** @import {Table} from "../../types.js" */
/** @import {Perspective, Film} from "./film.js" */

/** @type {Screen} */
export function showTableReplay(main, signal, id) {
  return watchTable(main, signal, id, false);
}

/** @type {Screen} */
export function showTableReview(main, signal, id) {
  return watchTable(main, signal, id, true);
}

/** @type {Screen} */
export async function showFileReplay(main, signal) {
  wait(main);
  const film = await openedFilm();
  if (film) {
    const person = film.players.findIndex((name) => !isLevelName(name));
    return watch(main, signal, film, { token: await tokenFor(), seat: person === 1 ? 1 : 0 });
  }
  if (signal.aborted) return;
  setTitle(_("Watch a replay"));
  main.replaceChildren(dropZone(signal, "h1"));
}

/** @param {HTMLElement} main */
export function wait(main) {
  main.append(html("p", { class: "loading", role: "status" }, _("Preparing the replay…")));
}

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 * @param {string} id
 * @param {boolean} reviewing
 */
async function watchTable(main, signal, id, reviewing) {
  wait(main);
  const token = tokensAt(id)?.[0] ?? (await tokenFor());
  const path = `/tables/${id}`;
  const [packed, table] = await Promise.all([get(`${path}/film`, token), get(path, token)]);
  const { seat, players } = /** @type {import("../../types.js").Table} */ (table);
  const guests = players.map((player) => !!player?.guest);
  await watch(main, signal, unpack(packed), { id, token, seat, guests, reviewing });
}

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 * @param {Film} film
 * @param {{id?: string, token: string, seat: Perspective, guests?: boolean[], reviewing?: boolean}} reader
 */
export async function watch(main, signal, film, { id, token, seat, guests, reviewing }) {
  const game = await gameNamed(film.game.name);
  const [mount, { reviewPane }, { reviewer }] = await Promise.all([
    loadBoard(game),
    import("../../coach/review.js"),
    import("../../coach/review-client.js"),
  ]);
  if (signal.aborted) return;
  const useInClass = oneAtATime(async (/** @type {Table} */ table) => {
    rememberPlace(table);
    const { offerToClass } = await import("../classroom/puzzles/position.js");
    offerToClass(film, table);
  });
  await showViewer(main, signal, {
    film,
    mount,
    picture: serverPictures(game.name),
    coach: game.coach
      ? (viewer) => reviewPane(viewer, reviewer({ ...film, id }, token, signal), seat)
      : undefined,
    guests,
    reviewing,
    start: history.state?.start,
    playOn(table) {
      rememberPlace(table);
      offerToPlayOn(game, film, table);
    },
    useInClass: standing().teacher && (game.coach || game.puzzles) ? useInClass : undefined,
  });
}

/**
 * Back from the next screen then returns to this position.
 * @param {Table} table
 */
function rememberPlace({ seat, step }) {
  history.replaceState({ ...history.state, start: { perspective: seat, step } }, "");
}
