// The entry point of a bot's feedback page. It adds the boards to what feedback/page.py wrote.

import { unpackValue } from "../pages/viewer/film.js";
import { openPayload } from "../pages/viewer/payload.js";
import { siteHeader } from "../shell/header.js";
import { costlyMoves } from "./costly-moves.js";
import { lostGames } from "./lost-games.js";

const { payload, mount } = await openPayload();
const { costliest, replays } = unpackValue(payload.film);
document.body.prepend(siteHeader(null));
document.getElementById("costliest")?.append(...costlyMoves(costliest, mount));
if (replays.length) document.getElementById("replays")?.append(...lostGames(replays, mount));

// A turn line is only ever copied whole.
document.addEventListener("focusin", ({ target }) => {
  if (target instanceof HTMLInputElement && target.matches(".written input")) target.select();
});
