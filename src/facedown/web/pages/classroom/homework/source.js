// The screen at /classes/{class}/bots/{assignment}/versions/{version}/source.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { get } from "../../../lib/api.js";
import { linkButton } from "../../../shell/controls.js";
import { setTitle } from "../../../shell/header.js";
import { downloadButton, openClass, studentName } from "../frame.js";
import { listing, STYLES } from "./parts.js";
import { sizeText, versionLabel } from "./words.js";

/** @import {BotSource, SourceFile} from "../../../api-docs/schemas.js" */

// With more files than this, they start closed, and so make a list of contents.
const MOST_OPEN = 3;

/** @type {import("../../../shell/router.js").Screen} */
export async function show(main, signal, classId, assignmentId, versionId) {
  const { schoolClass, path, token } = await openClass(main, classId, "assignments", ...STYLES);
  const address = `${path}/bots/${assignmentId}`;
  /** @type {BotSource} */
  const { student, version, files } = await get(`${address}/versions/${versionId}/source`, token);
  if (signal.aborted) return;
  setTitle(student.name, _("Source code"));
  const refusal = html("p", { class: "refusal", role: "alert" });
  const file = { path: `${address}/versions/${versionId}/download`, token, name: version.file };
  const { role } = schoolClass;
  const href = role === "teacher" ? `${address}/students/${student.id}` : address;
  const toolbar = html(
    "div",
    { class: "toolbar" },
    html("h2", {}, studentName(student), " · ", versionLabel(version.number)),
    linkButton("back", _("Versions"), { href }),
    downloadButton(_("Download"), file, refusal),
  );
  const open = files.length <= MOST_OPEN;
  main.append(html("section", {}, toolbar, refusal, ...files.map((each) => fileView(each, open))));
}

/**
 * @param {SourceFile} file
 * @param {boolean} open
 */
function fileView({ path, size, text }, open) {
  const name = html("b", {}, html("code", {}, html("bdi", {}, path)));
  const summary = html("summary", {}, name, html("small", {}, sizeText(size)));
  const unshown = html("p", {}, _("This file is not text, or is too long to show."));
  const content = html("div", {}, text === null ? unshown : numbered(path, text));
  return html("details", { class: "version source", open }, summary, content);
}

/**
 * A compiler's message names lines by number. The numbers are one text, so a long file stays quick.
 * @param {string} path
 * @param {string} text
 */
function numbered(path, text) {
  const lines = text.trimEnd().split(/\r\n?|\n/);
  const view = listing(path, lines.join("\n"));
  view.prepend(html("span", { "aria-hidden": true }, lines.map((_line, at) => at + 1).join("\n")));
  return view;
}
