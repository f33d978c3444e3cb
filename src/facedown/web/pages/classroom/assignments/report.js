// One assignment for its teacher: who has done what, and the buttons to edit and delete it.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { causeOf, remove } from "../../../lib/api.js";
import { button } from "../../../shell/controls.js";
import { confirmed } from "../../../shell/dialogs.js";
import { go } from "../../../shell/router.js";
import { studentName } from "../frame.js";
import { sortableTable } from "../table.js";
import { card, gameList, isReviewing, progressBadge } from "./cards.js";
import { showChange } from "./form.js";
import { kindOf } from "./kinds.js";
import { keepDrawn } from "./refresh.js";
import { markColumns } from "./words.js";

/** @typedef {import("../../../api-docs/schemas.js").AssignmentReport} Report */
/** @typedef {import("../../../api-docs/schemas.js").ReportRow} Row */

/**
 * @param {HTMLElement} main
 * @param {AbortSignal} signal
 * @param {import("../frame.js").LoadedClass} loaded
 * @param {import("./cards.js").Context} context
 * @param {string} id
 */
export async function showReport(main, signal, loaded, context, id) {
  const { schoolClass, path, token } = loaded;
  const address = `${path}/assignments/${id}`;
  const [summary, students] = [html("div"), html("section")];
  const refusal = html("p", { class: "refusal", role: "alert" });
  /** @type {Report} */
  let report;
  /** @type {ReturnType<typeof sortableTable<Row>> | undefined} */
  let table;

  /** @param {Report} latest */
  function draw(latest) {
    report = latest;
    const changes = changeButtons(report, context, () => refresh(), refusal);
    const actions = schoolClass.archived ? [] : changes;
    summary.replaceChildren(card(report, context, { actions, below: [refusal] }));
    if (table) return table.update(report.students);
    table = sortableTable(report.title, columns(), report.students);
    students.append(table.element);
  }

  /** @returns {import("../table.js").Column<Row>[]} */
  function columns() {
    const marks = markColumns(report.columns.map(({ label }) => label));
    return [
      {
        title: _("Student"),
        value: ({ name }) => name,
        cell: (row) => studentName(row, `${path}/students/${row.id}`),
      },
      {
        title: _("Progress"),
        value: ({ progress }) => progress.count,
        cell: ({ progress }) => progressBadge(progress, report.is_open),
      },
      // The other kinds' marks say no more than the progress does.
      ...(isShared() ? marks : []),
      { title: _("Games"), cell: ({ progress }) => gameList(progress, report.percent, links) },
    ];
  }

  const isShared = () => kindOf(report).isShared;

  /** @param {import("./words.js").JudgedGame} game */
  function links({ table }) {
    if (isShared() && report.is_open) return [html("span", {}, _("Opens at the deadline"))];
    return [
      html("a", { href: `${path}/replay/${table}` }, _("Replay")),
      html("a", { href: `${path}/review/${table}` }, _("Review")),
    ];
  }

  const refresh = await keepDrawn({ path: address, token, signal }, draw, ({ students }) =>
    students.some(({ progress }) => isReviewing(progress)),
  );
  main.append(html("section", {}, html("h2", {}, _("Who has done it")), summary), students);
}

/**
 * The buttons that edit and delete an assignment.
 * @param {import("./kinds.js").Assignment} assignment
 * @param {import("./cards.js").Context} context
 * @param {() => unknown} onChanged
 * @param {HTMLElement} refusal
 */
export function changeButtons(assignment, context, onChanged, refusal) {
  const { path, token } = context;

  async function drop() {
    const isSure = await confirmed({
      question: _("Delete this assignment?"),
      consequence: consequenceOfDeleting(kindOf(assignment)),
      yes: _("Delete assignment"),
      no: _("Keep it"),
    });
    if (!isSure) return;
    try {
      await remove(`${path}/assignments/${assignment.id}`, token);
      go(`${path}/assignments`, { replace: true });
    } catch (error) {
      refusal.textContent = causeOf(error);
    }
  }

  const edit = () => showChange(context, assignment, onChanged);
  return [
    button("pencil", _("Edit assignment"), { id: "edit", onclick: edit }),
    button("close", _("Delete assignment"), { id: "delete", class: "quiet", onclick: drop }),
  ];
}

/** @param {import("./kinds.js").Kind} kind */
function consequenceOfDeleting({ isProgram, hasPuzzles }) {
  if (isProgram) return _("Its marks leave the gradebook, and the students' uploads are deleted.");
  if (hasPuzzles) return _("Its marks leave the gradebook, and the students' attempts are deleted.");
  return _("Its marks leave the gradebook. The students keep their games.");
}
