// The screen at /teach#SECRET: a link makes its holder a teacher.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { causeOf, get, post } from "../../../lib/api.js";
import { account, amendAccount, enterAccount, refreshStanding } from "../../../lib/identity.js";
import { button, linkButton } from "../../../shell/controls.js";
import { requestForm } from "../../../shell/forms.js";
import { setScreen, setTitle } from "../../../shell/header.js";
import { go } from "../../../shell/router.js";
import { hiddenId, newPasswordFields, panel } from "../../account/fields.js";
import { textField } from "../../home/fields.js";

/** @import {MyRoles, TeacherInvitation} from "../../../api-docs/schemas.js" */

const SUBMIT = { type: "submit", class: "primary" };

/** @type {import("../../../shell/router.js").Screen} */
export async function show(main, signal) {
  if (signal.aborted) return;
  const secret = location.hash.slice(1);
  const title = _("Become a teacher");
  setTitle(title);
  setScreen(main, "sheet account");
  main.append(html("h1", {}, title));

  /** @type {TeacherInvitation} */
  let invitation;
  try {
    invitation = await post("/invitations/read", undefined, { secret });
  } catch (error) {
    const refusal = html("p", { class: "refusal", role: "alert" }, causeOf(error));
    const onward = linkButton("person", _("Your account"), { href: "/account" });
    return main.append(refusal, html("div", { class: "actions" }, onward));
  }
  const known = account();
  const me = known && !known.lapsed ? await get("/me", known.token) : null;
  const panels = me
    ? [ownAccountPanel(secret, me, invitation), newAccountPanel(secret)]
    : [newAccountPanel(secret), signInPanel()];
  main.append(html("p", {}, offer(invitation)), html("div", { class: "pair" }, ...panels));
}

/** @param {TeacherInvitation} invitation */
function offer({ inviter, class_name }) {
  if (inviter === null) return _("This link makes the first teacher of this server. It works once.");
  return class_name === null
    ? _("{name} invites you to teach on this server.", { name: inviter })
    : _("{name} invites you to teach “{title}” together.", { name: inviter, title: class_name });
}

/** @param {string} secret */
function newAccountPanel(secret) {
  const name = textField(_("Your name, as students will see it"), {
    autocomplete: "name",
    required: true,
  });
  const id = textField(_("An id to sign in with"), {
    autocomplete: "username",
    autocapitalize: "none",
    required: true,
  });
  const password = newPasswordFields();

  async function submit() {
    const body = { secret, name: name.read(), student_id: id.read(), password: password.read() };
    await enterAccount("/teachers", body);
    go("/classes", { replace: true });
  }

  const fields = [name.element, id.element, ...password.elements];
  const create = button(null, _("Create the account"), SUBMIT);
  return panel(_("A new account"), requestForm(submit, fields, [create]));
}

/**
 * @param {string} secret
 * @param {MyRoles} me
 * @param {TeacherInvitation} invitation
 */
function ownAccountPanel(secret, me, { inviter }) {
  const password = !me.teacher && (inviter !== null || me.slip) ? newPasswordFields() : null;

  async function submit() {
    const body = { secret, password: password?.read() };
    amendAccount({ token: (await post("/invitations/accept", account()?.token, body)).token });
    await refreshStanding();
    go("/classes", { replace: true });
  }

  const fields = password ? [hiddenId(me.student_id ?? ""), ...password.elements] : [];
  const advice = password
    ? _("A teacher may know how you sign in. Choose a new password.")
    : _("You keep your games and your password.");
  const accept = button(null, _("Teach with this account"), SUBMIT);
  return panel(me.name, html("p", {}, advice), requestForm(submit, fields, [accept]));
}

function signInPanel() {
  const onclick = () => go("/account", { state: { back: location.pathname + location.hash } });
  return panel(
    _("Already have an account?"),
    html("p", {}, _("Sign in, and you will come back here.")),
    html("div", { class: "actions" }, button("person", _("Sign in"), { onclick })),
  );
}
