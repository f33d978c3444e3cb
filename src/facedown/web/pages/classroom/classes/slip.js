// The screen at /slip, which a slip's QR code opens with the code after "#".

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { account, signInWithSlip } from "../../../lib/identity.js";
import { button } from "../../../shell/controls.js";
import { requestForm } from "../../../shell/forms.js";
import { setScreen, setTitle } from "../../../shell/header.js";
import { go } from "../../../shell/router.js";
import { textField } from "../../home/fields.js";
import { loadStyles } from "../frame.js";
import { STYLES, SUBMIT, VERBATIM } from "./parts.js";

/** @type {import("../../../shell/router.js").Screen} */
export async function show(main, signal) {
  const scanned = location.hash.slice(1);
  history.replaceState(history.state, "", location.pathname);
  await loadStyles(STYLES);
  if (signal.aborted) return;
  const back = history.state?.back ?? "/";
  const code = textField(_("Code on your slip"), { ...VERBATIM, required: true, value: scanned });

  // It waits for a tap. Otherwise anybody's link could move a guest's games to their own account.
  async function submit() {
    await signInWithSlip(code.read());
    go(back, { replace: true });
  }

  const known = account();
  const signedIn =
    known && !known.lapsed && _("You are signed in as {name}.", { name: known.name });
  setTitle(_("Sign in with a slip"));
  setScreen(main, "sheet classroom narrow");
  main.append(
    html("h1", {}, _("Sign in with a slip")),
    html(
      "section",
      { class: "panel" },
      signedIn && html("p", {}, signedIn),
      requestForm(submit, [code.element], [button(null, _("Sign in"), SUBMIT)]),
    ),
  );
}
