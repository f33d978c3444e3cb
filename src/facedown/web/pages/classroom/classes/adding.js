// The panel for adding students: from a file, typed, one at a time, or from existing accounts.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { causeOf, get, Refusal, request } from "../../../lib/api.js";
import { button, oneAtATime } from "../../../shell/controls.js";
import { requestForm } from "../../../shell/forms.js";
import { panel } from "../../account/fields.js";
import { textField } from "../../home/fields.js";
import { chooser } from "./chooser.js";
import { classDialog, inBatches, SUBMIT, VERBATIM } from "./parts.js";
import { previewList } from "./preview.js";

/** @import {Child} from "../../../dom.js" */
/** @import {LoadedClass} from "../frame.js" */

const LARGEST_MB = 2;

/**
 * @param {LoadedClass} loaded
 * @param {() => Promise<void>} refresh
 * @param {HTMLElement} dropZone
 */
export function addingPanel(loaded, refresh, dropZone) {
  const refusal = html("p", { class: "refusal", role: "alert" });
  const attempt = oneAtATime(async (/** @type {() => Promise<unknown>} */ work) => {
    refusal.textContent = "";
    await work().catch((error) => (refusal.textContent = causeOf(error)));
  });

  /** @param {File | undefined} file */
  function take(file) {
    if (file) attempt(async () => previewList(loaded, await copyOf(file), refresh));
    input.value = ""; // Otherwise the same file, corrected, could not be chosen again.
  }

  /** @type {HTMLInputElement} */
  const input = html("input", {
    type: "file",
    class: "visually-hidden",
    accept: ".csv,.tsv,.txt,.xlsx,.ods",
    onchange: () => take(input.files?.[0]),
  });
  dropZone.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  dropZone.addEventListener("drop", (event) => {
    if (event.dataTransfer?.files.length) event.preventDefault();
    take(event.dataTransfer?.files[0]);
  });

  return panel(
    _("Add students"),
    html(
      "label",
      { class: "list-drop" },
      input,
      html("strong", {}, _("Drop a class list here, or choose one")),
      html("span", { class: "note" }, _("CSV, .xlsx or .ods. You see a preview first.")),
    ),
    refusal,
    html(
      "div",
      { class: "actions" },
      button("pencil", _("Type or paste names"), { onclick: () => typeNames(loaded, refresh) }),
      button("plus", _("Add one student"), { onclick: () => addOne(loaded, refresh) }),
      button("people", _("Choose accounts"), {
        onclick: () => attempt(() => chooseAccounts(loaded, refresh)),
      }),
    ),
  );
}

/**
 * What is confirmed must be what was previewed, even if the file changes meanwhile.
 * @param {File} file
 */
async function copyOf(file) {
  if (file.size > LARGEST_MB * 2 ** 20) {
    throw new Refusal(0, _("A spreadsheet may have at most {size} MB.", { size: LARGEST_MB }));
  }
  const unreadable = () => Promise.reject(new Refusal(0, _("The file could not be read.")));
  return new Blob([await file.arrayBuffer().catch(unreadable)]);
}

/**
 * @param {LoadedClass} loaded
 * @param {() => Promise<void>} refresh
 */
function typeNames(loaded, refresh) {
  const text = html("textarea", { rows: 10, required: true, autofocus: true, spellcheck: "false" });
  const label = _("One student to a line: a name, or a student id, a comma and a name.");
  const field = html("label", { class: "field" }, html("span", {}, label), text);
  typedList(loaded, refresh, _("Type or paste names"), [field], () => text.value);
}

/**
 * @param {LoadedClass} loaded
 * @param {() => Promise<void>} refresh
 */
function addOne(loaded, refresh) {
  const name = textField(_("Name"), { required: true, autofocus: true });
  const id = textField(_("Student id"), VERBATIM, _("If you leave it out, one is made up."));
  const quoted = (/** @type {string} */ text) => `"${text.replaceAll('"', '""')}"`;
  const asCsv = () =>
    (id.read() ? `id,name\n${quoted(id.read())},` : "name\n") + quoted(name.read());
  typedList(loaded, refresh, _("Add one student"), [name.element, id.element], asCsv);
}

/**
 * The dialog stays open behind the preview, so that what was typed can still be corrected.
 * @param {LoadedClass} loaded
 * @param {() => Promise<void>} refresh
 * @param {string} title
 * @param {Child[]} fields
 * @param {() => string} read
 */
function typedList(loaded, refresh, title, fields, read) {
  function done() {
    dialog.close();
    return refresh();
  }

  const preview = () => previewList(loaded, new Blob([read()]), done, { typed: true });
  const form = requestForm(preview, fields, [button("eye", _("Preview"), SUBMIT)]);
  const dialog = classDialog(title, form);
}

/**
 * @param {LoadedClass} loaded
 * @param {() => Promise<void>} refresh
 */
async function chooseAccounts({ path, token }, refresh) {
  /** @type {import("../../../api-docs/schemas.js").ClassAccounts} */
  const { accounts } = await get(`${path}/accounts`, token);
  if (!accounts.length) throw new Refusal(0, _("This server has no other accounts."));
  const choice = chooser(accounts, []);

  async function add() {
    const ids = choice.read().map(({ id }) => id);
    if (!ids.length) throw new Refusal(0, _("Choose at least one student."));
    for (const students of inBatches(ids)) await request(`${path}/students`, token, { students });
    await refresh();
    dialog.close();
  }

  const form = requestForm(add, choice.elements, [button(null, _("Add to the class"), SUBMIT)]);
  const dialog = classDialog(_("Choose accounts"), form);
}
