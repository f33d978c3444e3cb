// Where a student drops or chooses a bot's files. An upload that gets no answer is sent again,
// which is safe because the server takes the same files only once.

import { html } from "../../../dom.js";
import { _ } from "../../../language.js";
import { causeOf, Refusal, request } from "../../../lib/api.js";
import { acceptDrops, droppedFiles } from "../../../lib/dropping.js";
import { button, icon } from "../../../shell/controls.js";
import { setText } from "../connection.js";
import { sizeText } from "./words.js";

/** @import {OpenedVersion, StudentBots} from "../../../api-docs/schemas.js" */
/** @import {NamedFile} from "../../../lib/dropping.js" */
/** @typedef {Iterable<NamedFile> | AsyncIterable<NamedFile>} Files */

// No answer at all, or a proxy's answer that the server is down.
const UNREACHABLE = [0, 502, 503, 504];
const RETRY_MS = 2000;
const TIMEOUT_MS = 120_000;
const PATIENCE_MS = 600_000;

/**
 * @param {import("./parts.js").BotContext} context
 * @param {AbortSignal} signal
 * @param {() => Promise<void>} onSaved Settles once the page shows the upload.
 */
export function uploadZone({ address, token }, signal, onSaved) {
  const hint = html("p");
  const status = html("p", { class: "sending", role: "status" });
  const refusal = html("p", { class: "refusal", role: "alert" });
  const notice = html("p", { class: "caution" });
  const [files, folder] = [picker({ multiple: true }), picker({ webkitdirectory: true })];
  const zone = html(
    "div",
    { class: "drop-zone" },
    icon("upload"),
    html("div", {}, html("h3", {}, _("Upload a bot")), hint, status),
    html(
      "span",
      { class: "actions" },
      button(null, _("Choose files…"), { class: "primary", onclick: () => files.click() }),
      button(null, _("Choose a folder…"), { class: "folder", onclick: () => folder.click() }),
    ),
    files,
    folder,
    refusal,
  );
  /** @type {StudentBots} */
  let known;
  let queue = Promise.resolve();

  /** @param {import("../../../dom.js").Attributes} attributes */
  function picker(attributes) {
    const input = html("input", { type: "file", hidden: true, ...attributes });
    input.addEventListener("change", () => {
      const chosen = [...(input.files ?? [])];
      input.value = ""; // Otherwise the same file, corrected, could not be chosen again.
      if (chosen.length) take(chosen.map((file) => [file.webkitRelativePath || file.name, file]));
    });
    return input;
  }

  /**
   * Uploads wait for each other, so that the one chosen last is the latest version.
   * @param {Files} chosen
   */
  function take(chosen) {
    queue = queue.then(() => upload(chosen)).catch(reportError);
  }

  /** @param {Files} chosen */
  async function upload(chosen) {
    const before = known.versions[0]?.id;
    [refusal.textContent, status.textContent] = ["", _("Uploading…")];
    // The browser then asks before the tab is closed or reloaded, which would lose the upload.
    const warn = (/** @type {Event} */ event) => event.preventDefault();
    addEventListener("beforeunload", warn);
    try {
      const { id, number } = await send(await formOf(chosen, known.most_bytes));
      await onSaved();
      status.textContent =
        id === before
          ? _("Nothing has changed since version {number}.", { number })
          : _("Version {number} is saved.", { number });
    } catch (error) {
      [refusal.textContent, status.textContent] = [causeOf(error), ""];
      refusal.scrollIntoView({ block: "nearest" });
    }
    removeEventListener("beforeunload", warn);
  }

  /**
   * @param {FormData} form
   * @returns {Promise<OpenedVersion>}
   */
  async function send(form) {
    for (const began = Date.now(); ;) {
      const attempt = new AbortController();
      setTimeout(() => attempt.abort(), TIMEOUT_MS);
      try {
        return await (await request(`${address}/versions`, token, form, attempt)).json();
      } catch (error) {
        const isFinal = error instanceof Refusal && !UNREACHABLE.includes(error.status);
        if (isFinal || Date.now() - began > PATIENCE_MS) throw error;
      }
      setText(
        status,
        _("The server does not answer. Keep this tab open, and your bot will be sent."),
      );
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }

  acceptDrops(zone, signal, (dropped) => zone.hidden || take(droppedFiles(dropped)));
  return {
    element: html("div", { class: "uploading" }, notice, zone),

    /** @param {StudentBots} reply */
    draw(reply) {
      const { obstacle, support, most_bytes: most } = (known = reply);
      setText(notice, obstacle ?? support.delay ?? "");
      setText(
        hint,
        _("Drop a file, several files, a folder or a zip, up to {size}.", { size: sizeText(most) }),
      );
      notice.hidden = !notice.textContent;
      // An upload that the deadline has cut off must still show its refusal.
      zone.hidden = !!obstacle && !refusal.textContent;
    },
  };
}

/**
 * The files are copied, since a browser refuses to send one that is saved again meanwhile.
 * @param {Files} chosen
 * @param {number} mostBytes
 */
async function formOf(chosen, mostBytes) {
  const form = new FormData();
  let [bytes, reading] = [0, ""];
  try {
    for await (const [path, file] of chosen) {
      reading = path;
      // A folder's history and its editor's settings can be far larger than the bot.
      if (/(^|\/)(\.[^/]+|__pycache__)\//.test(path)) continue;
      if ((bytes += file.size) > mostBytes) {
        throw new Refusal(0, _("A bot may have {size} in all.", { size: sizeText(mostBytes) }));
      }
      form.append("files", new Blob([await file.arrayBuffer()]), path);
    }
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    throw new Refusal(0, _("{file} cannot be read.", { file: reading }));
  }
  if (!form.has("files")) throw new Refusal(0, _("That folder has no files."));
  return form;
}
