// The screen at /account: signing in and out, the password, and a guest's name.

import { html } from "../../dom.js";
import { _ } from "../../language.js";
import { post, remove } from "../../lib/api.js";
import {
  account,
  amendAccount,
  forgetAccount,
  nameGuest,
  ownName,
  refreshStanding,
  signIn,
  standing,
} from "../../lib/identity.js";
import { button, linkButton } from "../../shell/controls.js";
import { requestForm } from "../../shell/forms.js";
import { setTitle } from "../../shell/header.js";
import { go } from "../../shell/router.js";
import { textField } from "../home/fields.js";
import { nameField } from "../online/name.js";
import { hiddenId, newPasswordFields, panel, passwordField } from "./fields.js";

/** @import {Account} from "../../lib/identity.js" */

const SUBMIT = { type: "submit", class: "primary" };

/** @type {import("../../shell/router.js").Screen} */
export async function showAccount(main) {
  const known = account();
  const signedIn = known && !known.lapsed;
  const title = signedIn ? _("Your account") : _("Who is playing?");
  const panels = signedIn
    ? [profilePanel(known), passwordPanel(known)]
    : [signInPanel(known), known ? lapsedPanel() : guestPanel()];
  setTitle(title);
  main.className = "sheet account";
  main.append(html("h1", {}, title), html("div", { class: "pair" }, ...panels));
  // Checks whether the token has expired. Errors are ignored, so signing out works offline.
  if (signedIn) await refreshStanding();
}

/** @param {Account | null} lapsed */
function signInPanel(lapsed) {
  const back = history.state?.back ?? "/";
  const id = textField(_("Student id"), {
    autocomplete: "username",
    autocapitalize: "none",
    required: true,
    value: lapsed?.student_id,
  });
  const password = passwordField(_("Password"), "current-password");
  const advice = lapsed
    ? _("Your sign-in has ended. Sign in again to go on with your games.")
    : _("Your teacher or host hands out accounts. The games you played as a guest come along.");

  async function submit() {
    await signIn(id.read(), password.input.value);
    go(back, { replace: true });
  }

  const enter = button(null, _("Sign in"), SUBMIT);
  const bySlip = button(null, _("I have a slip"), { onclick: () => go("/slip", { state: { back } }) });
  const form = requestForm(submit, [id.element, password.element], [enter, bySlip]);
  return panel(_("Sign in"), html("p", {}, advice), form);
}

function guestPanel() {
  const name = nameField();
  name.write(ownName() ?? "");

  async function submit() {
    await nameGuest(name.read());
    return _("Saved. New tables will show this name.");
  }

  return panel(
    _("Play as a guest"),
    html("p", {}, _("A guest needs only a name. This browser remembers your games.")),
    requestForm(submit, [name.element], [button(null, _("Save name"), { type: "submit" })]),
  );
}

function lapsedPanel() {
  async function submit() {
    forgetAccount();
    go("/", { replace: true });
  }

  return panel(
    _("Not you?"),
    html("p", {}, _("The account keeps its games for its next sign-in.")),
    requestForm(submit, [], [button(null, _("Go on as a guest"), { type: "submit" })]),
  );
}

/** @param {Account} signedIn */
function profilePanel({ name, student_id }) {
  async function signOut() {
    const token = account()?.token;
    // This comes first, so that the data is gone even if the server cannot be reached.
    forgetAccount();
    go("/account");
    await remove("/sessions/current", token);
  }

  const id = { id: student_id };
  const buttons = [
    button(null, _("Sign out"), SUBMIT),
    linkButton("clock", _("Your games"), { href: "/history" }),
  ];
  return panel(
    name,
    html("p", {}, standing().teacher ? _("Sign-in id: {id}", id) : _("Student id: {id}", id)),
    html("p", {}, _("On a shared computer, sign out before you leave.")),
    requestForm(signOut, [], buttons),
  );
}

/** @param {Account} signedIn */
function passwordPanel({ student_id }) {
  const { slip } = standing();
  const label = slip ? _("The code on your slip, or your current password") : _("Current password");
  const [old, fresh] = [passwordField(label, "current-password"), newPasswordFields()];

  async function submit() {
    const body = { old: old.input.value, new: fresh.read() };
    const { token } = await post("/me/password", account()?.token, body);
    // Another tab may already have marked the old token as lapsed.
    amendAccount({ token, lapsed: false });
    for (const input of form.querySelectorAll("input")) if (!input.hidden) input.value = "";
    await refreshStanding();
    return _("Your password is changed, and other browsers are signed out.");
  }

  const inputs = [hiddenId(student_id), old.element, ...fresh.elements];
  const change = button(null, _("Change password"), { type: "submit" });
  const form = requestForm(submit, inputs, [change]);
  const note = slip && html("p", {}, _("Once you set a password, your slip stops working."));
  return panel(_("Password"), note, form);
}
