// The screen at /classes/{id}: a class's students, the ways to add more, and its settings.

import { html } from "../../../dom.js";
import { _, ngettext } from "../../../language.js";
import { causeOf, get, post } from "../../../lib/api.js";
import { button, linkButton } from "../../../shell/controls.js";
import { confirmed } from "../../../shell/dialogs.js";
import { requestForm } from "../../../shell/forms.js";
import { go } from "../../../shell/router.js";
import { panel } from "../../account/fields.js";
import { openClass, studentName } from "../frame.js";
import { sortableTable } from "../table.js";
import { colleaguesPanel } from "../teachers/colleagues.js";
import { addingPanel } from "./adding.js";
import { joinCodePanel } from "./join-code.js";
import { manageStudent } from "./manage.js";
import { classFields, STYLES } from "./parts.js";
import { wayIn } from "./slips.js";

/** @import {ClassMember} from "../../../api-docs/schemas.js" */
/** @import {LoadedClass} from "../frame.js" */

const ASK_AGAIN_MS = 5000;

/** @type {import("../../../shell/router.js").Screen} */
export async function show(main, signal, classId) {
  const loaded = await openClass(main, classId, "students", STYLES);
  const { schoolClass, token, path } = loaded;
  if (signal.aborted) return;
  const { role } = schoolClass;
  if (role !== "teacher") return go(`${path}/assignments`, { replace: true });
  const { element, refresh } = roster(loaded);
  if (schoolClass.archived) {
    await refresh();
    return main.append(restoringPanel(loaded), element);
  }
  const [joining, colleagues] = await Promise.all([
    joinCodePanel(loaded),
    colleaguesPanel(token, classId),
    refresh(),
  ]);
  if (signal.aborted) return;
  main.append(
    html("div", { class: "pair" }, addingPanel(loaded, refresh, main), joining),
    element,
    html("div", { class: "pair" }, settingsPanel(loaded), colleagues),
  );
  // Students appear as they join. A request that fails is simply made again next time.
  const timer = setInterval(() => document.hidden || refresh().catch(causeOf), ASK_AGAIN_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/** @param {LoadedClass} loaded */
function roster(loaded) {
  const { schoolClass, token, path } = loaded;
  const heading = html("h2", { "aria-live": "polite", tabindex: -1 });
  const nobody = html("p", { class: "empty" }, _("This class has no students yet."));
  const slips = linkButton("printer", _("Sign-in slips"), { href: `${path}/slips` });
  let [drawn, latest] = ["", 0];

  /** @param {ClassMember} student */
  function manager(student) {
    const onclick = () => manageStudent(loaded, student, refresh);
    const label = _("Manage {name}", { name: student.name });
    return button("pencil", _("Manage"), { class: "quiet", "aria-label": label, onclick });
  }

  const table = sortableTable(
    _("Students"),
    [
      {
        title: _("Name"),
        value: (row) => row.name,
        cell: (row) => studentName(row, `${path}/students/${row.id}`),
      },
      { title: _("Student id"), value: (row) => row.student_id },
      { title: _("Nickname"), value: (row) => row.nickname },
      { title: _("Sign-in"), value: wayIn },
      { title: _("Manage"), cell: manager },
    ],
    /** @type {ClassMember[]} */ ([]),
  );

  async function refresh() {
    const asked = ++latest;
    /** @type {{students: ClassMember[]}} */
    const { students } = await get(`${path}/students`, token);
    if (asked !== latest || drawn === JSON.stringify(students)) return;
    drawn = JSON.stringify(students);
    heading.textContent = ngettext("{count} student", "{count} students", students.length);
    table.update(students);
    nobody.hidden = students.length > 0;
    table.element.hidden = !nobody.hidden;
    slips.hidden = schoolClass.archived || !students.some(({ student_id }) => student_id);
    const isDue = students.some((x) => x.student_id && !x.has_slip && !x.has_password);
    slips.classList.toggle("primary", isDue);
  }

  const toolbar = html("div", { class: "toolbar" }, heading, slips);
  return { element: html("section", { id: "roster" }, toolbar, nobody, table.element), refresh };
}

/** @param {LoadedClass} loaded */
function settingsPanel({ schoolClass, token, path }) {
  const fields = classFields(schoolClass);

  async function save() {
    await post(`${path}/settings`, token, fields.read());
    go(path);
  }

  async function archive() {
    const isSure = await confirmed({
      question: _("Archive this class?"),
      consequence: _(
        "Its results are kept, but nobody can join it or work in it until you restore it.",
      ),
      yes: _("Archive the class"),
      no: _("Cancel"),
    });
    if (!isSure) return;
    await post(`${path}/archive`, token);
    go(path);
  }

  return panel(
    _("Settings"),
    requestForm(save, fields.elements, [button(null, _("Save"), { type: "submit" })]),
    requestForm(archive, [], [button(null, _("Archive the class"), { type: "submit" })]),
  );
}

/** @param {LoadedClass} loaded */
function restoringPanel({ token, path }) {
  async function restore() {
    await post(`${path}/restore`, token);
    go(path);
  }

  const note = html("p", {}, _("This class is archived."));
  const submit = button("undo", _("Restore the class"), { type: "submit" });
  return html("section", { class: "panel" }, note, requestForm(restore, [], [submit]));
}
