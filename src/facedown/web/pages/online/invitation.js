// The screen at /join/{id}: what a link leads to, before a seat is taken.

import { html } from "../../dom.js";
import { _ } from "../../language.js";
import { get, post, Refusal } from "../../lib/api.js";
import { coverOf, gameNamed, rulesLabel } from "../../lib/games.js";
import { sitAt, tokenFor, tokensAt } from "../../lib/identity.js";
import { button, linkButton, oneAtATime } from "../../shell/controls.js";
import { showRules } from "../../shell/dialogs.js";
import { requestForm } from "../../shell/forms.js";
import { setTitle } from "../../shell/header.js";
import { go } from "../../shell/router.js";
import { withNames } from "../table/names.js";
import { nameOnce } from "./name.js";
import { clockLabel, hintsLabel } from "./terms.js";

/** @typedef {import("../../api-docs/schemas.js").Invitation} Invitation */

/**
 * @param {string} id
 * @param {string} token
 * @returns {Promise<Invitation | null>} Null if there is no seat for this token to take.
 */
export async function invitationTo(id, token) {
  try {
    return await get(`/tables/${id}/invitation`, token);
  } catch (error) {
    if (error instanceof Refusal && [403, 404, 409].includes(error.status)) return null;
    throw error;
  }
}

/** @param {string} id */
export async function takeSeat(id) {
  const token = await tokenFor();
  await post(`/tables/${id}/join`, token);
  sitAt(id, [token]);
}

/** @type {import("../../shell/router.js").Screen} */
export async function showInvitation(main, signal, id) {
  const enter = () => void (signal.aborted || go(`/play/${id}`, { replace: true }));
  const invitation = tokensAt(id) ? null : await invitationTo(id, await tokenFor());
  // The table page seats a player, admits a spectator, or shows the error.
  if (!invitation) return enter();
  const { options, preset, clock, host, seat } = invitation;
  const game = await gameNamed(invitation.game);
  if (signal.aborted) return;
  const name = nameOnce();

  async function join() {
    await name.save();
    await takeSeat(id);
    enter();
  }

  const rules = oneAtATime(() => showRules(game, preset ? { preset, ...options } : options));
  const buttons = [
    button("play", _("Join"), { type: "submit", class: "primary" }),
    !invitation.private && linkButton("eye", _("Watch"), { href: `/play/${id}` }),
    button("book", _("Rules"), { class: "quiet", onclick: rules }),
  ];
  const facts = [
    [_("Rules"), rulesLabel(game, invitation)],
    [_("Your seat"), invitation.roles[seat]],
    [_("Clock"), clockLabel(clock)],
    [_("Coach"), hintsLabel(invitation.hints)],
  ].flatMap(([term, fact]) => [html("dt", {}, term), html("dd", {}, fact)]);
  const signIn = button("person", _("I have an account"), {
    class: "quiet",
    onclick: () => go("/account", { state: { back: `/join/${id}` } }),
  });

  const heading = withNames(
    (names) => _("{name} invites you to {game}", { ...names, game: game.title }),
    { name: { name: host, agent: null, guest: invitation.host_guest } },
  );

  setTitle(_("Invitation"), game.title);
  main.className = "sheet invitation";
  main.append(
    html(
      "section",
      { class: "panel" },
      coverOf(game),
      html("h1", {}, heading),
      html("dl", {}, ...facts),
      requestForm(join, [name.element], buttons),
      !!name.element && signIn,
    ),
  );
}
