// An option that is read from a spreadsheet. The server keeps the list, and the page only its id.

import { html } from "../../dom.js";
import { _, joinList, joinSentences } from "../../language.js";
import { causeOf, post, Refusal } from "../../lib/api.js";
import { tokenFor } from "../../lib/identity.js";
import { recall, remember } from "../../lib/storage.js";
import { button, oneAtATime } from "../../shell/controls.js";
import { uploadsList } from "./uploads.js";

/** @import {Game, Option} from "../../lib/games.js" */
/** @import {Field} from "./fields.js" */

/** @typedef {import("../../api-docs/schemas.js").Upload & {file: string}} Upload */

const LARGEST_SHEET = 2 * 1024 * 1024;
const WORKBOOK = /\.(xlsx?|ods)$/i; // A text file's encoding has to be guessed.
const ENCODINGS = "utf-8 gb18030 windows-1250 windows-1251 windows-1252 cp932 cp949".split(" ");

/**
 * @param {Game} game
 * @param {Option} option
 * @returns {Field}
 */
export function sheetField(game, { name, label, columns = [] }) {
  const titles = joinList(columns);
  const hint = _("A CSV or .xlsx file with these columns: {titles}.", { titles });
  const picker = html("input", { type: "file", name, hidden: true, onchange: pick });
  const choose = button(null, _("Choose a file…"), { onclick: () => picker.click() });
  const drop = button(null, _("Remove"), { class: "quiet", onclick: forget });
  const status = html("p", { role: "status" });
  const refusal = html("p", { class: "refusal", role: "alert" });
  const encodings = ["", ...ENCODINGS].map((value) => html("option", { value }, value));
  const encoding = html("select", { onchange: () => send() }, ...encodings);
  const doubt = html("label", { class: "field" }, html("span", {}, _("Encoding")), encoding);
  const path = `/games/${game.name}/sheets/${name}`;
  const uploads = uploadsList(path, {
    use(kept) {
      if (kept.file) remember(`sheet.${kept.id}`, { file: kept.file });
      write(kept.id);
    },
    deleted(gone) {
      if (gone === id) write(null);
      choose.focus();
    },
    refused: (cause) => (refusal.textContent = cause),
  });
  const element = html(
    "div",
    { class: "sheet-field", role: "group", "aria-label": label },
    html("div", { class: "field" }, html("span", {}, label), drop, choose),
    status,
    refusal,
    doubt,
    uploads.element,
    picker,
  );

  /** @type {string | null} */
  let id = null;
  /** @type {File | undefined} */
  let file;

  /**
   * @param {unknown} value
   * @param {string[]} [remarks] They quote rows, so they are not stored for the browser's next
   *   user.
   */
  function write(value, remarks = []) {
    id = typeof value === "string" ? value : null;
    const upload = id && recall(`sheet.${id}`, /** @type {{file: string} | null} */ (null));
    if (upload) {
      status.replaceChildren(html("b", {}, upload.file), " ", joinSentences(remarks));
    } else status.textContent = id ? _("An uploaded list.") : hint;
    refusal.replaceChildren();
    drop.hidden = !id;
    doubt.hidden = true;
  }

  function forget() {
    write(null);
    choose.focus();
  }

  function pick() {
    file = picker.files?.[0];
    picker.value = ""; // Otherwise choosing the same file again fires no change event.
    encoding.value = "";
    send();
  }

  const send = oneAtATime(async () => {
    if (!file) return;
    const before = id;
    const release = holdSubmission(element.closest("form"));
    status.textContent = _("Reading {file}…", { file: file.name });
    try {
      const upload = await uploaded(path, file, encoding.value);
      remember(`sheet.${upload.id}`, { file: upload.file });
      write(upload.id, upload.remarks);
      uploads.refresh();
      release({ submit: true });
    } catch (error) {
      write(before);
      release({ submit: false });
      refusal.textContent = _("{file}: {cause}", { file: file.name, cause: causeOf(error) });
    }
    doubt.hidden = WORKBOOK.test(file.name);
  });

  uploads.refresh();
  return { element, read: () => id, write };
}

/**
 * Delays the form's submission during an upload, so that no game starts with the old list.
 * @param {HTMLFormElement | null} form
 */
function holdSubmission(form) {
  let wanted = false;
  /** @param {Event} event */
  function hold(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
    wanted = true;
  }
  form?.addEventListener("submit", hold, true);
  return (/** @type {{submit: boolean}} */ { submit }) => {
    form?.removeEventListener("submit", hold, true);
    if (wanted && submit && form?.isConnected) form.requestSubmit();
  };
}

/**
 * @param {string} path
 * @param {File} file
 * @param {string} encoding
 * @returns {Promise<Upload>}
 */
async function uploaded(path, file, encoding) {
  if (file.size > LARGEST_SHEET) {
    const size = LARGEST_SHEET / 2 ** 20;
    throw new Refusal(0, _("A spreadsheet may have at most {size} MB.", { size }));
  }
  const bytes = await file
    .arrayBuffer()
    .catch(() => Promise.reject(new Refusal(0, _("{file} cannot be read.", { file: file.name }))));
  const query = `?${new URLSearchParams({ file: file.name, ...(encoding && { encoding }) })}`;
  return { ...(await post(path + query, await tokenFor(), new Blob([bytes]))), file: file.name };
}
