// Starts a vote, from a replay's position or from an assignment's puzzle, and opens its projector.

import { _ } from "../../../language.js";
import { post } from "../../../lib/api.js";
import { confirmed } from "../../../shell/dialogs.js";
import { go } from "../../../shell/router.js";

/** @typedef {{path: string, token: string}} Where The class's path, and the teacher's token. */
/** @typedef {{record: string, step: number, seat: number}} Position */
/** @typedef {{set: string, number: number, count: number}} PlaceInSet */

/**
 * @param {Where} where
 * @param {Position} position
 * @param {string} [action] What follows `/positions` in the route.
 * @param {Record<string, string>} [more] For the query.
 */
export function postPosition({ path, token }, { record, step, seat }, action = "", more = {}) {
  const query = new URLSearchParams({ step: String(step), seat: String(seat), ...more });
  return post(`${path}/positions${action}?${query}`, token, new Blob([record]));
}

/**
 * @param {Where} where
 * @param {Position} position
 */
export async function startPositionVote(where, position) {
  const { id } = await postPosition(where, position, "/vote");
  go(`${where.path}/vote/projector`, { state: { id } });
}

/**
 * @param {Where} where
 * @param {{id: string, is_open: boolean}} assignment
 * @param {number} number
 * @param {number} count How many puzzles it has.
 */
export async function startSetVote(where, { id, is_open: isOpen }, number, count) {
  const words = {
    question: _("Show this puzzle before the deadline?"),
    consequence: _("Students who have not tried it yet will see its answer."),
    yes: _("Let the class vote"),
    no: _("Not now"),
  };
  if (!isOpen || (await confirmed(words))) await voteOnPuzzle(where, { set: id, number, count });
}

/**
 * The history's entry remembers the place, so that the projector can offer the next puzzle.
 * @param {Where} where
 * @param {PlaceInSet} place
 */
export async function voteOnPuzzle({ path, token }, place) {
  const { id } = await post(`${path}/puzzles/${place.set}/${place.number}/vote`, token);
  go(`${path}/vote/projector`, { state: { id, place } });
}
