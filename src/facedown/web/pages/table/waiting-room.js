// The waiting room, shown instead of the board while a seat is free.

import { html } from "../../dom.js";
import { _ } from "../../language.js";
import { causeOf, get } from "../../lib/api.js";
import { linkField, localNote } from "../../lib/link-field.js";
import { qrCode } from "../../lib/qr.js";
import { button, linkButton } from "../../shell/controls.js";
import { clockLabel, hintsLabel } from "../online/terms.js";

/** @import {Table} from "../../types.js" */

/** @typedef {import("../../api-docs/schemas.js").Share} Share */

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
        link.append(...linkField(share.url, _("Link to this table")));
        if (share.local_only) link.after(localNote());
        link.after(qrCode(share.qr));
      },
      (error) => link.append(html("p", { class: "refusal", role: "alert" }, causeOf(error))),
    );
  }
  return room;
}
