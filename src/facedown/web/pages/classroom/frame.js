// What a class's screens share: the heading and tabs, students' names, and downloads.

import { html } from "../../dom.js";
import { _ } from "../../language.js";
import { causeOf, get, noAnswer, request } from "../../lib/api.js";
import { tokenFor } from "../../lib/identity.js";
import { loadStyleSheet } from "../../lib/stylesheets.js";
import { button, linkButton, oneAtATime } from "../../shell/controls.js";
import { setScreen, setTitle } from "../../shell/header.js";
import { guestMark } from "../table/names.js";
import { liveVoteLink } from "./votes/link.js";

/** @typedef {import("../../api-docs/schemas.js").SchoolClass} SchoolClass */
/** @typedef {"students" | "overview" | "assignments" | "events" | "gradebook"} Tab */

const DOWNLOAD_MS = 60_000;

/** @param {...string} more Other style sheets, relative to this folder. */
export function loadStyles(...more) {
  const load = (/** @type {string} */ file) =>
    loadStyleSheet(`/static/pages/classroom/${file}`, noAnswer().message);
  return Promise.all(["classroom.css", ...more].map(load));
}

/**
 * Fetches a class and the style sheets, and draws nothing.
 * @param {string} classId
 * @param {...string} styles
 */
export async function loadClass(classId, ...styles) {
  const [token, path] = [await tokenFor(), `/classes/${classId}`];
  /** @type {[SchoolClass, unknown]} */
  const [schoolClass] = await Promise.all([get(path, token), loadStyles(...styles)]);
  // `path` leads to the class's pages, and also to its routes under /api.
  return { schoolClass, token, path };
}

/**
 * Loads a class, and puts its heading and tabs into `main`.
 * @param {HTMLElement} main
 * @param {string} classId
 * @param {Tab} tab
 * @param {...string} styles
 */
export async function openClass(main, classId, tab, ...styles) {
  const loaded = await loadClass(classId, ...styles);
  const { schoolClass, path } = loaded;
  const { role } = schoolClass;
  const [assignments, events] = [_("Assignments"), _("Live event")];
  /** @type {Partial<Record<Tab, string>>} */
  const labels =
    role === "teacher"
      ? {
          students: _("Students"),
          overview: _("Overview"),
          assignments,
          events,
          gradebook: _("Gradebook"),
        }
      : { assignments, events };
  const tabs = Object.entries(labels).map(([name, label]) => {
    const href = name === "students" ? path : `${path}/${name}`;
    return html("a", { href, "aria-current": name === tab ? "page" : null }, label);
  });
  // The user may have left meanwhile, and the title is then another screen's.
  if (main.isConnected) {
    setTitle(labels[tab] ?? _("Class"), schoolClass.name);
    setScreen(main, "sheet classroom");
  }
  main.append(
    html(
      "header",
      { class: "class-heading" },
      html("h1", {}, html("bdi", {}, schoolClass.name)),
      schoolClass.archived && html("span", { class: "badge" }, _("Archived")),
      role === "student" && !schoolClass.archived && liveVoteLink(loaded),
      linkButton("back", _("Classes"), { href: "/classes", class: "quiet" }),
      html("nav", { class: "class-tabs", "aria-label": _("Class") }, ...tabs),
    ),
  );
  return loaded;
}

/** @typedef {Awaited<ReturnType<typeof loadClass>>} LoadedClass */

/**
 * A name, with a mark beside a guest's.
 * @param {{name: string, student_id?: string | null, guest?: boolean}} student
 * @param {string} [href]
 */
export function studentName({ name, student_id, guest = student_id === null }, href) {
  const text = html("bdi", {}, name);
  const mark = guest && guestMark();
  const shown = href ? html("a", { href }, text) : text;
  return html("span", { class: "student-name" }, shown, " ", mark);
}

/**
 * A link cannot send the token, so the file is fetched and then saved from a blob URL.
 * @param {string} path Under /api.
 * @param {string} token
 * @param {string} fileName
 */
export async function download(path, token, fileName) {
  const href = URL.createObjectURL(await (await request(path, token)).blob());
  html("a", { href, download: fileName.replace(/[\p{C}/\\:*?"<>|]/gu, "_") }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/**
 * @param {string} label
 * @param {{path: string, token: string, name: string}} file
 * @param {HTMLElement} refusal Shows why the download failed.
 */
export function downloadButton(label, { path, token, name }, refusal) {
  const onclick = oneAtATime(async () => {
    refusal.textContent = "";
    await download(path, token, name).catch((error) => (refusal.textContent = causeOf(error)));
  });
  return button("download", label, { onclick });
}
