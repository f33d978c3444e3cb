// The cover that hides the board while two people at one screen pass it between them.

import { html } from "../../dom.js";
import { _ } from "../../language.js";
import { button } from "../../shell/controls.js";
import { nameAt } from "./status.js";

/** @import {Table} from "../../types.js" */

/**
 * @param {Table} table As the next player will see it.
 * @param {() => void} takeScreen
 */
export function passScreen(table, takeScreen) {
  const seat = table.seat ?? 0;
  const names = { name: nameAt(table, seat), other: nameAt(table, 1 - seat) };
  const advice = table.secret
    ? _("{other}, look away: what comes next is secret.", names)
    : _("{other} has moved, and the secret is hidden.", names);
  return html(
    "section",
    { id: "pass-screen", class: "pass-screen" },
    html("img", { src: "/static/art/logo.svg", alt: "", width: 104, height: 104 }),
    html("h2", { tabindex: -1 }, _("Pass the screen to {name}", names)),
    html("p", {}, advice),
    button("eye", _("I am {name}", names), {
      id: "take-screen",
      class: "primary",
      onclick: takeScreen,
    }),
  );
}
