// The HTTP client for the server's API.

import { _ } from "../language.js";

// These answer 401 for a wrong password, which says nothing about the token.
const PASSWORD_ROUTES = ["/sessions", "/me/password"];

export const tokens = {
  /** @type {(token: string) => void} Called when the server rejects a token. */
  onUnknown: () => {},
};

/** @type {string | undefined} */
let requestLanguage;

/** @param {string} language The language of later replies. It overrides the browser's. */
export function setRequestLanguage(language) {
  requestLanguage = language;
}

/** An error reply, or with status 0 no reply at all. The message can be shown to the user. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {unknown} [detail]
   */
  constructor(status, detail) {
    const vague = _("The server could not do that (error {status}).", { status });
    super(typeof detail === "string" ? detail : vague);
    this.status = status;
  }
}

export function noAnswer() {
  return new Refusal(0, _("The server does not answer. Is it still running?"));
}

/**
 * Returns a refusal's message. Any other error is a bug, and is thrown again.
 * @param {unknown} error
 */
export function causeOf(error) {
  if (error instanceof Refusal) return error.message;
  throw error;
}

/**
 * @param {string} path
 * @param {string} [token]
 * @param {object} [body] Makes it a POST. A Blob or a form goes as it is, and the rest as JSON.
 * @param {{method?: string, accept?: string, language?: string, signal?: AbortSignal}} [how]
 */
export async function request(path, token, body, how = {}) {
  const { method = body ? "POST" : "GET", accept, language = requestLanguage, signal } = how;
  const content = body instanceof Blob || body instanceof FormData ? body : JSON.stringify(body);
  const headers = new Headers();
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (accept) headers.set("Accept", accept);
  if (language) headers.set("Accept-Language", language);
  if (typeof content === "string") headers.set("Content-Type", "application/json");
  const reply = await fetch(`/api${path}`, { method, headers, body: content, signal }).catch(() =>
    Promise.reject(noAnswer()),
  );
  if (reply.ok) return reply;
  const { detail } = await reply.json().catch(() => ({}));
  if (reply.status === 401 && token && !PASSWORD_ROUTES.includes(path)) tokens.onUnknown(token);
  throw new Refusal(reply.status, detail);
}

/**
 * @param {string} path
 * @param {string} [token]
 */
export async function get(path, token) {
  return (await request(path, token)).json();
}

/**
 * @param {string} path
 * @param {string} [token]
 * @param {object} [body]
 */
export async function post(path, token, body = {}) {
  return (await request(path, token, body)).json();
}

/**
 * @param {string} path
 * @param {string} [token]
 */
export async function remove(path, token) {
  await request(path, token, undefined, { method: "DELETE" });
}
