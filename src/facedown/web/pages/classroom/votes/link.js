// The link that calls a student to their class's vote.

import { _ } from "../../../language.js";
import { causeOf, get } from "../../../lib/api.js";
import { linkButton } from "../../../shell/controls.js";

const ASK_AGAIN_MS = 4000;

/**
 * @param {string} path The class's.
 * @param {string} id The element's.
 */
export function voteLink(path, id) {
  return linkButton("people", _("Join the vote"), { id, href: `${path}/vote`, class: "primary" });
}

/**
 * A link that is shown only while a vote takes ballots. It stops asking once it leaves the page.
 * @param {import("./start.js").Where} where
 */
export function liveVoteLink(where) {
  const link = voteLink(where.path, "join-vote");

  async function check() {
    if (!link.isConnected) return;
    if (!document.hidden) link.hidden = !(await isVoting(where));
    setTimeout(check, ASK_AGAIN_MS);
  }

  link.hidden = true;
  setTimeout(check);
  return link;
}

/** @param {import("./start.js").Where} where */
export async function isVoting({ path, token }) {
  /** @type {import("../../../api-docs/schemas.js").VoteState | string} */
  const state = await get(`${path}/vote`, token).catch(causeOf);
  return typeof state !== "string" && state.id !== null && !state.revealed;
}
