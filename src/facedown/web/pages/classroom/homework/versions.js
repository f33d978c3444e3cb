// A student's uploads, the latest first. Each opens to its progress, its fault or its results.

import { html } from "../../../dom.js";
import { _, joinSentences } from "../../../language.js";
import { linkButton } from "../../../shell/controls.js";
import { dateAndTime } from "../assignments/deadline.js";
import { redrawer } from "../connection.js";
import { feedbackLink, listing, sourceLink } from "./parts.js";
import { gradeLine, statusBadge, statusLabel, versionLabel } from "./words.js";

/** @import {BotFault, OpenedVersion} from "../../../api-docs/schemas.js" */

/** @param {string} address The assignment's. */
export function versionList(address) {
  const list = html("div", { class: "versions" });
  const none = html("p", { class: "empty" }, _("Nothing has been uploaded yet."));
  /** @type {Map<string, ReturnType<typeof versionRow>>} */
  const rows = new Map();

  /** @param {OpenedVersion[]} versions */
  function draw(versions) {
    for (const [id, { element }] of rows) {
      if (!versions.some((version) => version.id === id) && rows.delete(id)) element.remove();
    }
    const added = versions.filter(({ id }) => !rows.has(id));
    // A new version takes the attention, but nothing closes under the keyboard's focus.
    for (const { element } of added.length ? rows.values() : []) {
      element.open &&= element.contains(document.activeElement);
    }
    for (const { id } of added.reverse()) {
      const row = versionRow(address, id === versions[0].id);
      rows.set(id, row);
      list.prepend(row.element);
    }
    for (const version of versions) rows.get(version.id)?.draw(version);
    none.hidden = versions.length > 0;
  }

  return { element: html("section", {}, html("h3", {}, _("Versions")), none, list), draw };
}

/**
 * The sentence that a screen reader says when a version gets further.
 * @param {OpenedVersion} version
 */
export function whatNow({ number, status, fault, grade }) {
  const text = fault?.cause ?? (grade === null ? statusLabel(status) : gradeLine(grade));
  return _("{label}: {text}", { label: versionLabel(number), text });
}

/**
 * @param {string} address
 * @param {boolean} open
 */
function versionRow(address, open) {
  const [summary, body] = [html("span", { class: "facts" }), html("div")];
  const bar = html("progress", { "aria-label": _("Progress") });
  const drawSummary = redrawer(summary, summaryOf);
  const drawBody = redrawer(body, (/** @type {OpenedVersion} */ version) => [
    version.fault ? faultReport(version.fault) : html("p", {}, explain(version)),
    version.is_busy && bar,
    version.trouble && html("p", { class: "caution" }, version.trouble),
    html(
      "div",
      { class: "actions" },
      version.has_feedback && feedbackLink(version, address),
      replayLink(version, address),
      sourceLink(version, address),
    ),
  ]);
  return {
    element: html("details", { class: "version", open }, html("summary", {}, summary), body),

    /** @param {OpenedVersion} version */
    draw({ progress, ...rest }) {
      // The bar moves by itself, so that a link is not replaced while it is being pressed.
      bar.value = rest.status === "graded" ? 1 : (progress ?? 0);
      for (const drawPart of [drawSummary, drawBody]) drawPart({ ...rest, progress: null });
    },
  };
}

/** @param {OpenedVersion} version */
function summaryOf({ number, uploaded, file, status, counts, grade }) {
  const mark = counts && html("span", { class: "badge counts" }, _("This one counts"));
  const graded = grade !== null && html("span", { class: "badge good" }, gradeLine(grade));
  const when = html("time", { datetime: uploaded }, dateAndTime(uploaded));
  return [
    html("b", {}, versionLabel(number)),
    html("span", {}, mark, " ", graded || statusBadge(status)),
    html("small", {}, html("code", {}, html("bdi", {}, file)), " · ", when),
  ];
}

/** @param {OpenedVersion} version One that has no fault. */
function explain({ status, is_busy, is_starter }) {
  const sentences = {
    waiting: [_("It is waiting for its turn to be checked.")],
    checking: [_("It is being built, and tried in a first game.")],
    faulty: [],
    grading: [_("It works, and is now playing each level for its grade.")],
    graded: [is_busy ? _("The coach is writing its feedback.") : _("It has played every level.")],
    skipped: [_("A later version works, so this one was not graded.")],
  }[status];
  return joinSentences(is_starter ? [...sentences, _("It is an unchanged starter.")] : sentences);
}

/** @param {BotFault} fault */
function faultReport({ cause, advice, output, turn_line }) {
  return html(
    "div",
    { class: "fault" },
    html("p", { class: "refusal" }, cause),
    ...advice.map((sentence) => html("p", {}, sentence)),
    captionedListing(_("Output"), output),
    captionedListing(_("The last line that it was sent"), turn_line, "turn-line"),
  );
}

/**
 * @param {string} label
 * @param {string | null} text
 * @param {string} [style]
 */
function captionedListing(label, text, style) {
  const caption = html("figcaption", {}, label);
  return text && html("figure", { class: style }, caption, listing(label, text));
}

/**
 * @param {OpenedVersion} version
 * @param {string} address
 */
function replayLink({ id, replay_seat: seat, fault }, address) {
  const link = { id: `replay-${id}`, href: `${address}/versions/${id}/replay/${seat}` };
  const label = fault ? _("Watch it go wrong") : _("Watch its first game");
  return seat !== null && linkButton("film", label, link);
}
