// The gradebook: every student's marks, on the page and as a file.

import { html } from "../../../dom.js";
import { _, ngettext } from "../../../language.js";
import { get } from "../../../lib/api.js";
import { downloadButton, openClass, studentName } from "../frame.js";
import { sortableTable } from "../table.js";
import { markColumns } from "./words.js";

/** @typedef {import("../../../api-docs/schemas.js").Gradebook} Gradebook */
/** @typedef {import("../../../api-docs/schemas.js").GradeRow} Row */

/** @type {import("../../../shell/router.js").Screen} */
export async function show(main, _signal, classId) {
  const { path, token } = await openClass(main, classId, "gradebook", "assignments/assignments.css");
  /** @type {Gradebook} */
  const book = await get(`${path}/gradebook`, token);
  const refusal = html("p", { class: "refusal", role: "alert" });

  /**
   * @param {string} extension
   * @param {string} label
   */
  function saveButton(extension, label) {
    const name = `${book.file_name}.${extension}`;
    return downloadButton(label, { path: `${path}/gradebook.${extension}`, token, name }, refusal);
  }

  /** @type {import("../table.js").Column<Row>[]} */
  const columns = [
    {
      title: _("Student"),
      value: ({ name }) => name,
      cell: (row) => studentName(row, `${path}/students/${row.id}`),
    },
    { title: _("Student id"), value: ({ student_id }) => student_id },
    ...markColumns(book.columns.map(({ heading }) => heading)),
  ];
  const pending = ngettext(
    "{count} mark is empty until its game is reviewed or its bot is graded.",
    "{count} marks are empty until their games are reviewed or their bots are graded.",
    book.pending,
  );
  const notes = [
    _("Done is 1 or 0. A shared deal's result is 1 for a win, 0.5 for a tie and 0 otherwise."),
    _("For Excel, take the xlsx file: Excel drops the leading zeros of ids in a CSV file."),
  ];
  main.append(
    html(
      "section",
      { class: "gradebook" },
      html(
        "div",
        { class: "toolbar" },
        html("h2", {}, _("Gradebook")),
        saveButton("xlsx", _("Download xlsx")),
        saveButton("csv", _("Download CSV")),
      ),
      refusal,
      book.pending > 0 && html("p", { class: "obstacle" }, pending),
      sortableTable(_("Gradebook"), columns, book.students).element,
      ...notes.map((note) => html("p", { class: "note" }, note)),
    ),
  );
}
