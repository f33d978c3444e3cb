// What the screens of a bot assignment share: the heading, notices, links and a program's text.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { linkButton } from "../../../shell/controls.js";

/** @import {Assignment, BotSupport, BotVersion} from "../../../api-docs/schemas.js" */
/** @import {Context} from "../assignments/cards.js" */

/** @typedef {Context & {address: string}} BotContext The address is the assignment's. */

export const STYLES = ["assignments/assignments.css", "homework/homework.css"];
/** A bot's usual time for a move, which is also the most that an assignment may give. */
export const MOVE_SECONDS = 10;

/**
 * Why uploads are off or must wait, and which languages the server cannot run.
 * @param {BotSupport} support
 */
export function supportNotices({ obstacle, delay, languages }) {
  const lacks = obstacle ? [] : [delay, ...new Set(languages.map(({ missing }) => missing))];
  return [obstacle, ...lacks].flatMap((text) =>
    text ? html("p", { class: "caution" }, text) : [],
  );
}

/** @param {string[]} rules */
export function limitsPanel(rules) {
  return html(
    "details",
    { class: "panel starting" },
    html("summary", {}, html("h3", {}, _("What counts, and the limits"))),
    html("ul", { class: "note" }, ...rules.map((rule) => html("li", {}, rule))),
  );
}

/**
 * @param {Assignment} assignment
 * @param {string} address
 */
export function ladderLink({ task }, address) {
  const link = { id: "ladder", href: `${address}/ladder` };
  return !!task.ladder && linkButton("cup", _("Ladder"), link);
}

/**
 * @param {Pick<BotVersion, "id">} version
 * @param {string} address
 */
export function sourceLink({ id }, address) {
  const link = { id: `source-${id}`, href: `${address}/versions/${id}/source` };
  return linkButton("code", _("Source code"), link);
}

/**
 * @param {Pick<BotVersion, "id">} version
 * @param {string} address
 * @param {string} [place] Makes the link's id unique.
 */
export function feedbackLink({ id }, address, place = "feedback") {
  const link = { id: `${place}-${id}`, href: `/feedback${address}/versions/${id}` };
  return linkButton("bulb", _("Feedback"), link);
}

/**
 * A compiler's message, a log or a source file. It scrolls, so the keyboard can reach it.
 * @param {string} label
 * @param {...import("../../../dom.js").Child} text
 */
export function listing(label, ...text) {
  const attributes = { class: "listing", tabindex: 0, role: "group", "aria-label": label };
  return html("pre", attributes, html("code", { dir: "ltr", translate: "no" }, ...text));
}
