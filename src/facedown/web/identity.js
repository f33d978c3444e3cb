// Who plays in this browser: its owner, the friends who have shared it, and their seats.

import { get, post, Refusal } from "./api.js";
import { _ } from "./language.js";
import { recall, remember } from "./storage.js";

/** @typedef {{name: string | null, token: string}} Guest The owner is never asked for a name. */

const TABLES_REMEMBERED = 500;

/** @returns {Guest[]} */
export function guests() {
  return recall("guests", []);
}

/**
 * A token that the server knows, for the owner or for a named player.
 * @param {string | null} [name]
 * @returns {Promise<string>}
 */
export async function tokenFor(name = null) {
  const known = guests().find((guest) => guest.name === name);
  if (known && (await getAs(known, "/me"))) return known.token;
  const { token } = await post("/guests", undefined, { name: name ?? _("Guest") });
  remember("guests", [...guests(), { name, token }]);
  return token;
}

/**
 * The reply, or null if the server has forgotten this guest, whom we then forget too.
 * @param {Guest} guest
 * @param {string} path
 */
export async function getAs({ token }, path) {
  try {
    return await get(path, token);
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 401)) throw error;
    const others = guests().filter((guest) => guest.token !== token);
    remember("guests", others);
    return null;
  }
}

/** @returns {{id: string, tokens: string[]}[]} Latest first. */
function seatings() {
  return recall("seatings", []);
}

/**
 * The tokens that this browser holds at a table: two when two people share the screen.
 * @param {string} id
 */
export function tokensAt(id) {
  return seatings().find((seating) => seating.id === id)?.tokens;
}

/**
 * @param {string} id
 * @param {string[]} tokens
 */
export function sitAt(id, tokens) {
  const others = seatings().filter((seating) => seating.id !== id);
  remember("seatings", [{ id, tokens }, ...others].slice(0, TABLES_REMEMBERED));
}
