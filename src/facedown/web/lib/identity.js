// Who plays in this browser: its owner, the friends who have shared it, and their seats.
// The owner is an account while one is signed in, and otherwise a guest.

import { _ } from "../language.js";
import { get, post, Refusal } from "./api.js";
import { forgetAllAbout, recall, remember } from "./storage.js";

/** @typedef {{name: string | null, token: string}} Guest The owner's name is null here. */

/**
 * @typedef {object} Account
 * @property {string} token
 * @property {string} name
 * @property {string} student_id
 * @property {boolean} [lapsed] The server no longer takes the token.
 */

const TABLES_REMEMBERED = 500;
/** The prefix of the storage keys for games on paper. */
export const PAPER_KEY = "paper.";
/** The prefix of the storage keys that say whether a game's guided minute has been offered. */
export const OFFER_KEY = "offered.";

/** Fires "change" when the owner or their name changes. */
export const owner = new EventTarget();

/** @returns {Account | null} */
export function account() {
  return recall("account", null);
}

/** @returns {string | null} Null for a guest who has not been asked yet. */
export function ownName() {
  return account()?.name ?? recall("name", null);
}

/** @returns {Guest[]} */
function guests() {
  return recall("guests", []);
}

/** Who holds the owner's token. A visitor who has not played yet has none. */
export function ownHolder() {
  return account() ?? guests().find(({ name }) => name === null);
}

/** Everyone whose games this browser lists. */
export function everyone() {
  const signedIn = account();
  return signedIn ? [signedIn, ...guests()] : guests();
}

/**
 * A token for the owner or a named friend. It creates a guest if needed, but never replaces a
 * signed-in account.
 * @param {string | null} [name]
 * @returns {Promise<string>}
 */
export async function tokenFor(name = null) {
  const signedIn = account();
  if (name === null && signedIn) return signedIn.token;
  const known = await guestToken(name);
  if (known) return known;
  const { token } = await post("/guests", undefined, { name: name ?? ownName() ?? _("Guest") });
  remember("guests", [...guests(), { name, token }]);
  return token;
}

/** @param {string | null} name */
async function guestToken(name) {
  const known = guests().find((guest) => guest.name === name);
  return known && (await getAs(known, "/me")) ? known.token : undefined;
}

/**
 * GETs a path. If the server rejects the token, returns null and forgets that guest.
 * @param {{token: string}} holder
 * @param {string} path
 */
export async function getAs({ token }, path) {
  try {
    return await get(path, token);
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 401)) throw error;
    forgetGuest(token);
    return null;
  }
}

/** @param {string | undefined} token */
function forgetGuest(token) {
  const others = guests().filter((guest) => guest.token !== token);
  remember("guests", others);
}

/** @param {string} name What others are to call the owner, who is a guest. */
export async function nameGuest(name) {
  if (name === ownName()) return;
  const token = await tokenFor();
  await post("/me/name", token, { name });
  remember("name", (await get("/me", token)).name);
  owner.dispatchEvent(new Event("change"));
}

/**
 * @param {string} student_id
 * @param {string} password
 */
export function signIn(student_id, password) {
  return enterAccount("/sessions", { student_id, password });
}

/** @param {string} code */
export function signInWithSlip(code) {
  return enterAccount("/sessions/slip", { code });
}

/**
 * Signs in by a route that answers with a session, and moves the owner's guest games along.
 * @param {string} path
 * @param {object} body
 */
export async function enterAccount(path, body) {
  const [before, guest] = [account(), await guestToken(null)];
  /** @type {Account} */
  const signedIn = await post(path, guest, body);
  // Nobody may hold both seats, so a game against the account itself is still the guest's.
  /** @type {{id: string}[]} */
  const kept = guest ? (await get("/tables?mine=playing", guest)).tables : [];
  const name = ownName() ?? _("Guest");
  if (before?.student_id === signedIn.student_id) reseat(before.token, signedIn.token);
  else forgetAccount();
  reseat(guest, signedIn.token, kept);
  forgetGuest(guest);
  if (guest && kept.length) remember("guests", [...guests(), { name, token: guest }]);
  remember("name", null);
  keepAccount(signedIn);
  await refreshStanding();
}

/**
 * The owner's roles when last asked. They only choose the links to show: the server decides.
 * @returns {{teacher: boolean, in_class: boolean, slip: boolean}}
 */
export function standing() {
  return recall("standing", { teacher: false, in_class: false, slip: false });
}

/** Asks for the owner's roles, and for an account's name, which a teacher may have changed. */
export async function refreshStanding() {
  const asked = ownHolder();
  const me = asked && (await getAs(asked, "/me").catch(() => null));
  const holder = ownHolder();
  if (holder && !(me && holder.token === asked?.token)) return; // No answer, or a stale one.
  const { name, teacher = false, in_class = false, slip = false } = me ?? {};
  if (account() && name !== account()?.name) amendAccount({ name });
  const roles = { teacher, in_class, slip };
  if (JSON.stringify(roles) === JSON.stringify(standing())) return;
  remember("standing", roles);
  owner.dispatchEvent(new Event("change"));
}

/**
 * Updates the stored account, for example with a new token.
 * @param {Partial<Account>} change
 */
export function amendAccount(change) {
  const before = account();
  if (!before) return;
  if (change.token) reseat(before.token, change.token);
  keepAccount({ ...before, ...change });
}

/** Removes the account's token, seats, notes and paper games, so the next user finds none. */
export function forgetAccount() {
  const token = account()?.token;
  if (!token) return;
  const theirs = seatings().filter(({ tokens }) => tokens.includes(token));
  const others = seatings().filter(({ tokens }) => !tokens.includes(token));
  remember("seatings", others);
  forgetAllAbout([PAPER_KEY, OFFER_KEY, ...theirs.map(({ id }) => id)]);
  remember("standing", null);
  keepAccount(null);
}

/** @param {Account | null} signedIn */
function keepAccount(signedIn) {
  remember("account", signedIn);
  owner.dispatchEvent(new Event("change"));
}

/** @returns {{id: string, tokens: string[]}[]} Latest first. */
function seatings() {
  return recall("seatings", []);
}

/**
 * @param {string | undefined} old
 * @param {string} fresh
 * @param {{id: string}[]} [kept] The tables at which the old token stays.
 */
function reseat(old, fresh, kept = []) {
  const renewed = seatings().map(({ id, tokens }) => {
    const stays = kept.some((table) => table.id === id);
    return { id, tokens: tokens.map((token) => (token === old && !stays ? fresh : token)) };
  });
  remember("seatings", renewed);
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
