// A ladder's standings and state, as its screens word them.

import { levelName } from "../../../coach/levels.js";
import { _, ngettext, pgettext } from "../../../language.js";

/** @import {Ladder, LadderPlayer, LadderStanding} from "../../../api-docs/schemas.js" */
/** @import {Entry} from "../../../standings/standings.js" */

// Room beyond the outermost ratings. The scale ignores intervals, as a new bot's would squeeze it.
const MARGIN = 150;

/** @param {LadderPlayer} player */
export function nameOf({ name, agent }) {
  return agent ? levelName(agent) : name;
}

/** @param {Ladder} ladder */
export function stateLine({ status, played }) {
  const state = {
    playing: _("The bots are playing"),
    settled: _("Settled until the next upload"),
    closed: _("Final standings"),
  }[status];
  return `${state} · ${ngettext("{count} game", "{count} games", played)}`;
}

/** @param {Ladder} ladder */
export function pollInterval({ status }) {
  return { playing: 3000, settled: 5000, closed: 30_000 }[status];
}

/** @param {LadderStanding} standing */
export function marginText({ low, high }) {
  return low === null || high === null || low === high ? "" : `±${Math.round((high - low) / 2)}`;
}

/**
 * @param {LadderStanding[]} standings
 * @param {string} [address] The ladder's. With it, each name leads to that bot's page.
 * @returns {Entry[]}
 */
export function entriesOf(standings, address) {
  const ratings = standings.flatMap(({ rating }) => rating ?? []);
  const [least, most] = [Math.min(...ratings) - MARGIN, Math.max(...ratings) + MARGIN];
  const scaled = (/** @type {number | null} */ rating) => (Number(rating) - least) / (most - least);
  return standings.map((standing) => {
    const { id, rank, rating, low, high, own, agent } = standing;
    const interval = { low: scaled(low), middle: scaled(rating), high: scaled(high) };
    return {
      id,
      rank,
      name: nameOf(standing),
      href: address && `${address}/bots/${id}`,
      mark: markOf(standing),
      score: rating === null ? "" : String(rating),
      detail: marginText(standing),
      interval: rating === null ? undefined : interval,
      style: own ? "own" : agent ? "level" : undefined,
    };
  });
}

/** @param {LadderStanding} standing */
export function markOf({ own, agent, guest }) {
  if (own) return pgettext("a bot on the ladder", "Yours");
  return agent ? _("Level") : guest ? _("Guest") : "";
}
