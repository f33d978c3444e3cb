// The offer to play the next level, on the result screen.

import { html } from "../dom.js";
import { _ } from "../language.js";
import { get, Refusal } from "../lib/api.js";
import { lastNames, openTable } from "../pages/home/choices.js";
import { button, oneAtATime } from "../shell/controls.js";
import { go } from "../shell/router.js";
import { levelName, rungs } from "./levels.js";

/**
 * It stays empty unless the server has a level to suggest.
 * @param {import("../lib/games.js").Game} game
 * @param {import("../types.js").Table} table A finished one.
 * @param {string} token
 * @param {(work: Promise<unknown>) => Promise<unknown>} attempt Shows the cause of a refusal.
 */
export function nextLevel(game, { id, seat, players, preset, options }, token, attempt) {
  const element = html("div", { id: "next-level", role: "status" });
  if (seat === null || !players[1 - seat]?.agent) return element;
  const rules = { seat, options: preset ? { preset, ...options } : options };

  /** @param {{agent: string | null}} suggestion */
  function suggest({ agent }) {
    if (!agent) return;
    const facts = { name: levelName(agent) };
    const climb = async () =>
      go(`/play/${await openTable(game, { ...rules, opponent: agent }, lastNames())}`);
    const onclick = oneAtATime(() => attempt(climb()));
    element.append(
      rungs(game.agents, agent),
      html("p", {}, _("You are ready for the next level.")),
      button("play", _("Play against {name}", facts), { onclick }),
    );
  }

  // The player did not ask for this, so a refusal is not shown.
  get(`/tables/${id}/next-level`, token).then(suggest, (error) => {
    if (!(error instanceof Refusal)) throw error;
  });
  return element;
}
