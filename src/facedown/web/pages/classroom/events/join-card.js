// How to join the class, for the projector: the QR code, the address and the code itself.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { causeOf, get, post } from "../../../lib/api.js";
import { qrCode } from "../../../lib/qr.js";
import { button, oneAtATime } from "../../../shell/controls.js";

/** @import {Share} from "../../../api-docs/schemas.js" */

/** @param {{path: string, token: string}} schoolClass */
export function joinCard({ path, token }) {
  const element = html("section", { class: "join-card", "aria-label": _("Join") });
  const refusal = html("p", { class: "refusal", role: "alert" });
  /** @type {string | null | undefined} */
  let shown;

  async function openJoining() {
    await post(`${path}/join-code`, token).then(
      (opened) => draw(opened.join_code),
      (error) => (refusal.textContent = causeOf(error)),
    );
  }

  /** @param {string | null} code Null while nobody may join the class. */
  async function draw(code) {
    if (code === shown) return;
    shown = code;
    if (code === null) {
      const how = _("Sign in with your slip, and open “{tab}” in your class.", {
        tab: _("Live event"),
      });
      const open = button("link", _("Show a join code"), { onclick: oneAtATime(openJoining) });
      refusal.textContent = "";
      return element.replaceChildren(
        html("div", { class: "closed" }, html("p", {}, how), open, refusal),
      );
    }
    /** @type {Share | string} */
    const share = await get(`${path}/share`, token).catch(causeOf);
    if (code !== shown) return;
    // The next call tries again.
    if (typeof share === "string") return void (shown = undefined);
    const address = share.url.replace(/^https?:\/\//, "");
    const words = html(
      "div",
      {},
      html("h2", {}, _("Join with the code")),
      html("p", { class: "join-code" }, code),
      html("p", { class: "address", "--length": address.length }, address),
      share.local_only &&
        html("p", { class: "local" }, _("This address works only on this computer.")),
    );
    element.replaceChildren(qrCode(share.qr), words);
  }

  return { element, draw };
}
