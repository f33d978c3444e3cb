// The computer's levels: their translated names, and the icon that shows their strength.

import { html } from "../dom.js";
import { _ } from "../language.js";

function levelNames() {
  return new Map([
    ["random", _("Random")],
    ["beginner", _("Beginner")],
    ["classic", _("Classic")],
    ["veteran", _("Veteran")],
    ["expert", _("Expert")],
  ]);
}

/** @param {string} agent Any other name comes back as it is. */
export function levelName(agent) {
  return levelNames().get(agent) ?? agent;
}

/** @param {string} name */
export function isLevelName(name) {
  return [...levelNames().values()].includes(name);
}

/** @param {import("../types.js").Player | null} player A classmate's bot has its author's name. */
export function playerName(player) {
  return levelNames().get(player?.agent ?? "") ?? player?.name;
}

/**
 * An icon of rising bars, filled up to the agent's level. A game's own agents have none.
 * @param {{name: string}[]} agents From the weakest to the strongest.
 * @param {string} agent
 */
export function rungs(agents, agent) {
  const levels = agents.filter(({ name }) => levelNames().has(name));
  const level = levels.findIndex(({ name }) => name === agent) + 1;
  const steps = (level ? levels : []).map((_agent, at) =>
    html("i", { class: at < level ? "reached" : null, "--rise": (at + 1) / levels.length }),
  );
  return html("span", { class: "rungs", "aria-hidden": true }, ...steps);
}

/** @param {import("../lib/games.js").Game} game */
export function ladder({ agents }) {
  return agents.map((agent) => ({ ...agent, mark: rungs(agents, agent.name) }));
}
