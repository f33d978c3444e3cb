// The screen at /class/{code}, where a student joins a class.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { causeOf, get, post } from "../../../lib/api.js";
import { account, nameGuest, ownName, refreshStanding, tokenFor } from "../../../lib/identity.js";
import { button } from "../../../shell/controls.js";
import { requestForm } from "../../../shell/forms.js";
import { setScreen, setTitle } from "../../../shell/header.js";
import { go } from "../../../shell/router.js";
import { panel } from "../../account/fields.js";
import { textField } from "../../home/fields.js";
import { nameField } from "../../online/name.js";
import { loadStyles } from "../frame.js";
import { isVoting } from "../votes/link.js";
import { STYLES, SUBMIT, VERBATIM } from "./parts.js";

/** @type {import("../../../shell/router.js").Screen} */
export async function show(main, signal, code) {
  await loadStyles(STYLES);
  const content = await get(`/join-codes/${code}`, await tokenFor()).then(
    ({ name }) => [html("h1", {}, html("bdi", {}, name)), joiningPanel(code)],
    (error) => [
      html("h1", {}, _("Classes")),
      html("p", { class: "refusal", role: "alert" }, causeOf(error)),
      codePanel(),
    ],
  );
  if (signal.aborted) return;
  setTitle(_("Join a class"));
  setScreen(main, "sheet classroom narrow");
  main.append(...content);
}

/** A form for a typed code. */
export function codePanel() {
  const attributes = { ...VERBATIM, autocapitalize: "characters", required: true };
  const code = textField(_("Join code"), attributes);

  async function open() {
    // Only letters and digits count, and others might not survive in a path.
    const typed = encodeURIComponent(code.read().replace(/[^\p{L}\p{N}]+/gu, "-") || "-");
    await get(`/join-codes/${typed}`, await tokenFor());
    go(`/class/${typed}`);
  }

  const submit = button(null, _("Find the class"), { type: "submit" });
  return panel(_("Join a class"), requestForm(open, [code.element], [submit]));
}

/** @param {string} code */
function joiningPanel(code) {
  const signedIn = account();
  const name = signedIn ? null : nameField();
  name?.write(ownName() ?? "");

  async function join() {
    if (name) await nameGuest(name.read());
    const token = await tokenFor();
    const { id, role } = await post(`/join-codes/${code}`, token);
    const path = `/classes/${id}`;
    const [hasVote] = await Promise.all([isVoting({ path, token }), refreshStanding()]);
    go(role === "teacher" ? path : `${path}/${hasVote ? "vote" : "events"}`, { replace: true });
  }

  const advice = signedIn
    ? _("You are signed in as {name}.", { name: signedIn.name })
    : _("Without an account, you are marked as a guest. If you sign in later, your work comes along.");
  const signIn = button("person", signedIn ? _("Not you?") : _("I have an account"), {
    class: "quiet",
    onclick: () => go("/account", { state: { back: `/class/${code}` } }),
  });
  return panel(
    _("Join a class"),
    html("p", {}, advice),
    html("p", {}, _("The class's teachers will see your games and your results.")),
    requestForm(join, [name?.element], [button(null, _("Join the class"), SUBMIT), signIn]),
  );
}
