// The preview of a class list: how it was read, who would be added, and the choices to correct.

import { html } from "../../../dom.js";
import { _, joinSentences, ngettext } from "../../../language.js";
import { causeOf, post, request } from "../../../lib/api.js";
import { button } from "../../../shell/controls.js";
import { requestForm } from "../../../shell/forms.js";
import { sortableTable } from "../table.js";
import { checkbox, classDialog, selectField, SUBMIT } from "./parts.js";

/** @import {ListEntry, ListPreview} from "../../../api-docs/schemas.js" */

/** @typedef {Record<string, string[]>} Choices The query's values. The server guesses the rest. */

/** @type {[string, string][]} */
const ENCODINGS = [
  ["utf-8", "Unicode (UTF-8)"],
  ["utf-16", "Unicode (UTF-16)"],
  ["cp1252", "Català, English (Windows-1252)"],
  ["mac-roman", "Català, English (Mac)"],
  ["cp1251", "Русский (Windows-1251)"],
  ["cp866", "Русский (DOS)"],
  ["mac-cyrillic", "Русский (Mac)"],
  ["cp932", "日本語 (Shift JIS)"],
  ["euc-jp", "日本語 (EUC-JP)"],
  ["gb18030", "简体中文 (GBK)"],
  ["big5", "繁體中文 (Big5)"],
];

/**
 * @param {import("../frame.js").LoadedClass} loaded
 * @param {Blob} list
 * @param {() => Promise<void>} done
 * @param {{typed?: boolean}} [how] Typed text has no encoding to choose.
 */
export async function previewList({ path, token }, list, done, { typed = false } = {}) {
  /** @type {Choices} */
  let choices = {};
  /** @type {ListPreview} */
  let preview = await post(`${path}/list/preview`, token, list);
  const controls = html("fieldset", { class: "list-choices" });
  const fault = html("p", { class: "refusal", role: "alert" });
  const summary = html("p", { role: "status" });
  const warning = html("p");
  const otherName = selectField(
    _("Are they the same people?"),
    [
      ["skip", _("No: leave them out")],
      ["keep", _("Yes: keep the old names")],
      ["rename", _("Yes: rename them")],
    ],
    "skip",
    { onchange: () => drawStudents() },
  );
  const caution = html("div", { class: "caution" }, warning, otherName.element);
  const outcome = (/** @type {ListEntry} */ entry) => outcomeOf(entry, otherName.read());
  const table = sortableTable(
    _("Students"),
    [
      { title: _("Name"), value: (row) => row.name, cell: (row) => html("bdi", {}, row.name) },
      { title: _("Student id"), value: (row) => row.student_id ?? _("To be made up") },
      { title: _("What will happen"), value: outcome },
    ],
    preview.students,
  );
  const submit = button(null, _("Add to the class"), SUBMIT);

  /** @param {Choices} wanted */
  async function choose(wanted) {
    const focused = document.activeElement?.getAttribute("name");
    // Nothing can be changed or confirmed until the preview shows these choices.
    controls.disabled = submit.disabled = true;
    try {
      preview = await post(`${path}/list/preview?${query(wanted)}`, token, list);
      choices = wanted;
      draw();
    } catch (error) {
      draw();
      fault.textContent = causeOf(error);
    }
    /** @type {HTMLElement | null} */ (controls.querySelector(`[name="${focused}"]`))?.focus();
  }

  function draw() {
    controls.replaceChildren(...choiceFields(preview, choices, choose, preview.is_text && !typed));
    controls.disabled = false;
    fault.textContent = preview.fault;
    submit.disabled = table.element.hidden = preview.fault !== null;
    drawStudents();
  }

  function drawStudents() {
    const { students } = preview;
    const having = (/** @type {string} */ wanted) => students.filter((x) => x.status === wanted);
    const doubtful = having("other_name");
    const [added, existing, members] = ["new", "existing", "member"].map((x) => having(x).length);
    const counts = _(
      "New: {added}. With an account: {existing}. Already in the class: {members}.",
      { added, existing, members },
    );
    const passwords = students.some(({ sets_password }) => sets_password)
      ? [_("New accounts get the list's passwords, which may take a minute.")]
      : [];
    summary.textContent = students.length ? joinSentences([counts, ...passwords]) : "";
    caution.hidden = !doubtful.length;
    warning.textContent = ngettext(
      "{count} student id belongs to an account of another name.",
      "{count} student ids belong to accounts of other names.",
      doubtful.length,
    );
    table.update([...doubtful, ...students.filter(({ status }) => status !== "other_name")]);
  }

  async function confirm() {
    const confirmed = query({ ...choices, other_name: [otherName.read()] });
    await request(`${path}/list?${confirmed}`, token, list);
    dialog.close();
    await done();
  }

  draw();
  table.element.classList.add("short");
  const form = requestForm(confirm, [controls, fault, summary, caution, table.element], [submit]);
  const dialog = classDialog(_("Preview"), form);
  dialog.classList.add("wide");
}

/** @param {Choices} choices */
function query(choices) {
  const pairs = Object.entries(choices).flatMap(([name, values]) => values.map((x) => [name, x]));
  return new URLSearchParams(pairs);
}

/**
 * @param {ListEntry} entry
 * @param {string} otherName
 */
function outcomeOf({ status, account_name }, otherName) {
  const facts = { name: account_name ?? "" };
  if (status === "new") return _("Gets a new account");
  if (status === "existing") return _("Joins with their account");
  if (status === "member") return _("Already in the class");
  if (status === "teacher") return _("Left out: teaches this class");
  if (otherName === "skip") return _("Left out: this id belongs to {name}", facts);
  return otherName === "keep" ? _("Keeps the name {name}", facts) : _("Renamed from {name}", facts);
}

/**
 * @param {ListPreview} preview
 * @param {Choices} choices
 * @param {(choices: Choices) => void} choose
 * @param {boolean} hasEncoding
 */
function choiceFields(preview, choices, choose, hasEncoding) {
  const { columns, has_header, id_column, name_columns } = preview;
  const { encoding = [] } = choices;
  // Another encoding or header gives other titles, so the columns are then guessed afresh.
  const encodings = selectField(_("Encoding"), [["", _("Automatic")], ...ENCODINGS], encoding[0], {
    name: "encoding",
    onchange: () => choose({ encoding: [encodings.read()].filter(Boolean) }),
  });
  if (!columns.length) return hasEncoding ? [encodings.element] : [];
  const header = checkbox(_("The list has a row of titles"), {
    name: "header",
    checked: has_header,
    onchange: () => choose({ encoding, has_header: [String(!has_header)] }),
  });

  /** @type {[string, string][]} */
  const titles = columns.map(({ title, example }) => [title, title + (example && ` (${example})`)]);
  titles.push(["", _("None: make ids up")]);
  if (id_column === null) titles.unshift(["\n", _("Automatic")]);
  const ids = selectField(_("Column of student ids"), titles, id_column ?? "\n", {
    name: "ids",
    onchange() {
      const id_column = [ids.read()].filter(Boolean);
      choose({ ...choices, id_column, make_up_ids: [String(!id_column.length)] });
    },
  });

  const names = columns.map(({ title }, at) => {
    const toggled = columns.filter((x) => name_columns.includes(x.title) !== (x.title === title));
    const onchange = () => choose({ ...choices, name_column: toggled.map((x) => x.title) });
    const checked = name_columns.includes(title);
    return checkbox(html("bdi", {}, title), { name: `name-${at}`, checked, onchange });
  });
  const legend = html("legend", {}, _("Columns of the name"));
  return [
    html("div", { class: "field-row" }, ids.element, hasEncoding && encodings.element, header),
    html("fieldset", { class: "name-columns" }, legend, ...names),
  ];
}
