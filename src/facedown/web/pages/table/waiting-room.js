// The waiting room, shown instead of the board while a seat is free.

import { html, svg } from "../../dom.js";
import { _ } from "../../language.js";
import { causeOf, get } from "../../lib/api.js";
import { button, linkButton } from "../../shell/controls.js";
import { clockLabel, hintsLabel } from "../online/terms.js";

/** @import {Table} from "../../types.js" */

/** @typedef {import("../../api-docs/schemas.js").Share} Share */

// Scanners need this many blank modules around a QR code.
const QUIET_ZONE = 4;

/**
 * @param {Table} table
 * @param {() => void} cancel
 */
export function waitingRoom(table, cancel) {
  const room = html("section", { id: "waiting-room", class: "panel" });
  const close = button("close", _("Close the table"), { onclick: cancel });
  const invited = history.state?.invited;

  /**
   * @param {string} heading
   * @param {string} advice
   * @param {...(Node | false)} more
   */
  function say(heading, advice, ...more) {
    const parts = [html("h2", { tabindex: -1 }, heading), html("p", {}, advice), ...more];
    room.append(...parts.filter((part) => part !== false));
  }

  if (table.seat === null) {
    const href = `/join/${table.id}`;
    const join = linkButton("play", _("Take the free seat"), { href, class: "primary" });
    say(_("A seat is still free"), _("The game begins when it is taken."), !!table.may_join && join);
  } else if (invited) {
    const facts = { name: invited };
    say(_("Waiting for {name}", facts), _("The rematch begins when {name} accepts.", facts), close);
  } else {
    const advice = table.private
      ? _("This table is private. The first person to join by its link takes the free seat.")
      : _("This table is in the lobby. You can also send its link, or show the code.");
    const link = html("div", { class: "link" });
    room.classList.add("inviting");
    const id = html("p", {}, _("Table id:"), " ", html("code", { id: "table-id" }, table.id));
    const clock = !!table.clock && html("p", {}, clockLabel(table.clock));
    const hints = !!table.hints && html("p", {}, hintsLabel(true));
    say(_("Invite someone"), advice, link, id, clock, hints, close);
    get(`/tables/${table.id}/share`).then(
      (/** @type {Share} */ share) => {
        link.append(...copier(share.url));
        if (share.local_only) link.after(localNote());
        link.after(qrCode(share.qr));
      },
      (error) => link.append(html("p", { class: "refusal", role: "alert" }, causeOf(error))),
    );
  }
  return room;
}

function localNote() {
  const note = _("Only this computer can open the link. To let others in, start the server with:");
  const command = html("code", {}, "facedown serve --host 0.0.0.0");
  return html("p", { class: "caution" }, note, " ", command);
}

/** @param {string} url */
function copier(url) {
  const field = html("input", { readonly: true, value: url, "aria-label": _("Link to this table") });
  const outcome = html("p", { role: "status" });
  field.addEventListener("focus", () => field.select());

  function copy() {
    field.select();
    // The newer `navigator.clipboard` does not exist on plain http.
    const copied = document.execCommand("copy");
    outcome.textContent = copied ? _("Copied.") : _("The link is selected. Copy it from there.");
  }

  return [field, button("link", _("Copy link"), { class: "primary", onclick: copy }), outcome];
}

/** @param {string[]} rows */
function qrCode(rows) {
  const squares = rows.flatMap((row, y) =>
    [...row].map((module, x) => (module === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const side = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  const attributes = { class: "qr", viewBox, role: "img", "aria-label": _("QR code of the link") };
  return svg("svg", attributes, svg("path", { d: squares.join("") }));
}
