// "Play on from here": opens a new table at the position shown.

import { html } from "../../dom.js";
import { _ } from "../../language.js";
import { causeOf, post } from "../../lib/api.js";
import { button, oneAtATime } from "../../shell/controls.js";
import { openDialog } from "../../shell/dialogs.js";
import { go } from "../../shell/router.js";
import { lastChoices, seatPlayers } from "../home/choices.js";
import { seatingFields } from "../home/seating.js";

/** @import {Game} from "../../lib/games.js" */
/** @import {Table} from "../../types.js" */
/** @import {Film} from "./film.js" */

/**
 * @param {Game} game
 * @param {Film} film
 * @param {Table} table
 */
export function offerToPlayOn(game, film, { step, seat, to_move }) {
  const seats = film.players.map((name) => _("In the place of {name}", { name }));
  const seating = seatingFields(game, seats[0] === seats[1] ? game.seats : seats);
  const refusal = html("p", { class: "refusal", role: "alert" });

  const start = oneAtATime(async () => {
    refusal.textContent = seating.fault();
    if (refusal.textContent) return;
    try {
      const table = await seatPlayers(seating.read(), seating.names(), (token, wishes) => {
        const query = Object.entries({ ...wishes, step }).map(([key, value]) => [key, `${value}`]);
        return post(`/films/play?${new URLSearchParams(query)}`, token, new Blob([film.record]));
      });
      go(`/play/${table.id}`);
    } catch (error) {
      refusal.textContent = causeOf(error);
    }
  });

  const play = button("play", _("Play"), { type: "submit", class: "primary" });
  const form = html(
    "form",
    { class: "setup", novalidate: true },
    html("p", {}, _("A new game starts at this position. Secrets stay as they are; luck is new.")),
    seating.element,
    html("footer", {}, refusal, html("div", { class: "actions" }, play)),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    start();
  });
  seating.write({ opponent: lastChoices(game).opponent, seat: seat ?? to_move[0] ?? 0 });
  openDialog(step ? _("Play on after move {step}", { step }) : _("Play on from the start"), form);
}
