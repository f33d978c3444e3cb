// A bot assignment for its teacher: everyone's status, grade, feedback and source, and the flags.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { get } from "../../../lib/api.js";
import { card } from "../assignments/cards.js";
import { dateAndTime } from "../assignments/deadline.js";
import { changeButtons } from "../assignments/report.js";
import { connectionNotice, redrawer } from "../connection.js";
import { downloadButton, studentName } from "../frame.js";
import { poll } from "../poll.js";
import { sortableTable } from "../table.js";
import { feedbackLink, ladderLink, limitsPanel, sourceLink, supportNotices } from "./parts.js";
import { gradeText, gradeTitle, statusBadge, statusLabel } from "./words.js";

/** @import {BotFlag, BotRow, ClassBots} from "../../../api-docs/schemas.js" */
/** @typedef {BotRow & {flags: BotFlag["kind"][]}} Row */

const BUSY_MS = 2000;
const IDLE_MS = 5000;

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 * @param {import("./parts.js").BotContext} context
 * @param {boolean} isArchived
 */
export async function showClassBots(main, signal, context, isArchived) {
  const { address, token } = context;
  /** @type {ClassBots} */
  const first = await get(address, token);
  if (signal.aborted) return;

  const [summary, leads] = ["bot-summary", "flags"].map((name) => html("section", { class: name }));
  const refusal = html("p", { class: "refusal", role: "alert" });
  const count = html("p", { class: "note" });
  const table = sortableTable(_("Students"), columns(address), []);
  let listed = "";

  /** @param {Omit<ClassBots, "students" | "flags">} terms */
  function summaryOf({ assignment, support, grading }) {
    const changes = isArchived ? [] : changeButtons(assignment, context, () => refresh(), refusal);
    const actions = [ladderLink(assignment, address), ...changes];
    const below = [html("p", {}, grading)];
    return [
      html("h2", {}, _("Who has done it")),
      ...supportNotices(support),
      card({ ...assignment, obstacle: null }, context, { actions, below }),
    ];
  }

  const drawSummary = redrawer(summary, summaryOf);
  const drawFlags = redrawer(leads, flagList);

  /** @param {ClassBots} reply */
  function draw({ students, flags, ...terms }) {
    drawSummary(terms);
    drawFlags(flags);
    leads.hidden = !flags.length;
    const working = students.filter(({ counting }) => counting).length;
    count.textContent = _("{count} of {needed} done", { count: working, needed: students.length });
    const rows = students.map((row) => {
      const kinds = flags.filter((flag) => flag.students.includes(row.id)).map(({ kind }) => kind);
      return { ...row, flags: [...new Set(kinds)] };
    });
    // The table shows no progress, so that is no reason to draw it again.
    const wanted = JSON.stringify(rows, (key, value) => (key === "progress" ? null : value));
    if (wanted !== listed) table.update(rows);
    listed = wanted;
    return students.some(({ latest }) => latest?.is_busy) ? BUSY_MS : IDLE_MS;
  }

  const zip = { path: `${address}/download`, token, name: `${first.assignment.title}.zip` };
  const heading = html("hgroup", {}, html("h2", {}, _("Students")), count);
  const save = downloadButton(_("Download all bots"), zip, refusal);
  const toolbar = html("div", { class: "toolbar" }, heading, save);
  const students = html("section", { class: "class-bots" }, toolbar, refusal, table.element);
  main.append(summary, students, leads, limitsPanel(first.rules));
  draw(first);
  const refresh = poll(() => address, token, signal, connectionNotice(main), draw);
}

/** @param {BotFlag["kind"]} kind */
function flagLabel(kind) {
  return { starter: _("Starter"), identical: _("Identical"), alike: _("Plays alike") }[kind];
}

/** @param {BotFlag["kind"]} kind */
function flagBadge(kind) {
  return html("span", { class: "badge flag" }, flagLabel(kind));
}

/** @param {BotFlag[]} flags */
function flagList(flags) {
  const items = flags.map(({ kind, text }) => html("li", {}, flagBadge(kind), html("p", {}, text)));
  return [
    html("h2", {}, _("Flags")),
    html("p", { class: "note" }, _("A flag is a reason to look, and changes no grade.")),
    html("ul", {}, ...items),
  ];
}

/** @param {BotRow} row */
function statusCell({ latest, counting }) {
  const isOlder = counting && counting.id !== latest?.id;
  const notes = [
    isOlder && _("Version {number} counts.", { number: counting.number }),
    latest?.trouble,
  ];
  const lines = notes.map((note) => note && html("small", {}, note));
  return html("div", {}, statusBadge(latest?.status ?? null), ...lines);
}

/** @param {{uploaded: string}} version */
function timeOf({ uploaded }) {
  return html("time", { datetime: uploaded }, dateAndTime(uploaded));
}

/**
 * @param {string} address
 * @returns {import("../table.js").Column<Row>[]}
 */
function columns(address) {
  return [
    {
      title: _("Student"),
      value: ({ name }) => name,
      cell(row) {
        const name = studentName(row, `${address}/students/${row.id}`);
        name.querySelector("a")?.setAttribute("id", `student-${row.id}`);
        return html("div", {}, name, html("small", {}, html("bdi", {}, row.student_id)));
      },
    },
    {
      title: gradeTitle(),
      numeric: true,
      value: ({ grade }) => grade,
      cell: ({ grade }) => html("b", {}, grade === null ? "–" : gradeText(grade)),
    },
    {
      title: _("Status"),
      value: ({ latest }) => statusLabel(latest?.status ?? null),
      cell: statusCell,
    },
    { title: _("Versions"), numeric: true, value: ({ latest }) => latest?.number ?? 0 },
    {
      title: _("Last upload"),
      value: ({ latest }) => latest && Date.parse(latest.uploaded),
      cell: ({ latest }) =>
        latest && html("div", {}, timeOf(latest), html("small", {}, latest.language)),
    },
    {
      title: _("Flags"),
      value: ({ flags }) => flags.map(flagLabel).join() || null,
      cell: ({ flags }) => html("div", { class: "cell-list" }, ...flags.map(flagBadge)),
    },
    {
      title: _("Feedback and source"),
      cell({ latest, counting }) {
        const version = counting ?? latest;
        const feedback = version?.has_feedback && feedbackLink(version, address);
        return (
          version && html("div", { class: "cell-list" }, sourceLink(version, address), feedback)
        );
      },
    },
  ];
}
