// The gradebook: every student's marks, on the page and as a file.

import { html } from "../../../dom.js";
import { _, ngettext } from "../../../language.js";
import { causeOf, get } from "../../../lib/api.js";
import { button, oneAtATime } from "../../../shell/controls.js";
import { download, openClass, studentName } from "../frame.js";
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
    const onclick = oneAtATime(async () => {
      refusal.textContent = "";
      await download(`${path}/gradebook.${extension}`, token, `${book.file_name}.${extension}`).catch(
        (error) => (refusal.textContent = causeOf(error)),
      );
    });
    return button("download", label, { onclick });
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
    "{count} mark is empty until the coach has reviewed its game.",
    "{count} marks are empty until the coach has reviewed their games.",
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
