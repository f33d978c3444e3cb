// The panel with a class's join code and its QR code.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { causeOf, get, request } from "../../../lib/api.js";
import { localNote } from "../../../lib/link-field.js";
import { qrCode } from "../../../lib/qr.js";
import { button, oneAtATime } from "../../../shell/controls.js";
import { panel } from "../../account/fields.js";
import { classDialog } from "./parts.js";

/** @import {Share} from "../../../api-docs/schemas.js" */

/** @param {import("../frame.js").LoadedClass} loaded */
export async function joinCodePanel({ schoolClass, token, path }) {
  const shown = html("div", { class: "joining", "aria-live": "polite" });
  const refusal = html("p", { class: "refusal", role: "alert" });
  const actions = html("div", { class: "actions" });

  const change = oneAtATime(async (/** @type {string} */ method) => {
    refusal.textContent = "";
    try {
      const reply = await request(`${path}/join-code`, token, undefined, { method });
      await draw((await reply.json()).join_code);
      actions.querySelector("button")?.focus();
    } catch (error) {
      refusal.textContent = causeOf(error);
    }
  });

  /** @param {string | null} code */
  async function draw(code) {
    if (code === null) {
      shown.replaceChildren(html("p", {}, _("Nobody may join this class now.")));
      actions.replaceChildren(button(null, _("Open joining"), { onclick: () => change("POST") }));
      return;
    }
    /** @type {Share} */
    const share = await get(`${path}/share`, token);
    const enlarge = () =>
      classDialog(schoolClass.name, html("div", { class: "joining" }, ...invitation(code, share)));
    shown.replaceChildren(...invitation(code, share));
    actions.replaceChildren(
      button("eye", _("Show it large"), { onclick: () => enlarge().classList.add("large-code") }),
      button("again", _("New code"), { onclick: () => change("POST") }),
      button("close", _("Close joining"), { onclick: () => change("DELETE") }),
    );
  }

  await draw(schoolClass.join_code);
  return panel(_("Join code"), shown, refusal, actions);
}

/**
 * @param {string} code
 * @param {Share} share
 */
function invitation(code, { url, qr, local_only }) {
  // A line must not break at the code's dash.
  const address = [url.slice(0, -code.length), html("wbr"), html("span", {}, code)];
  const words = [
    html("p", { class: "join-code" }, code),
    html("p", { class: "address" }, ...address),
  ];
  return [qrCode(qr), html("div", {}, ...words), ...(local_only ? [localNote()] : [])];
}
