// The lists that this browser's owner has uploaded, to use again or to delete.

import { html } from "../../dom.js";
import { _ } from "../../language.js";
import { causeOf, remove } from "../../lib/api.js";
import { account, everyone, getAs, tokenFor } from "../../lib/identity.js";
import { button } from "../../shell/controls.js";
import { confirmed } from "../../shell/dialogs.js";

/** @typedef {import("../../api-docs/schemas.js").KeptUpload} KeptUpload */

/**
 * @param {string} path The option's route.
 * @param {object} handlers
 * @param {(kept: KeptUpload) => void} handlers.use
 * @param {(id: string) => void} handlers.deleted
 * @param {(cause: string) => void} handlers.refused
 */
export function uploadsList(path, { use, deleted, refused }) {
  const rows = html("div");
  const summary = html("summary", {}, _("Your uploaded lists"));
  const element = html("details", { class: "uploads", hidden: true }, summary, rows);

  async function refresh() {
    // A visitor with no token has no uploads, so no guest is created for this.
    const holder = account() ?? everyone().find(({ name }) => name === null);
    try {
      /** @type {KeptUpload[]} */
      const uploads = (holder && (await getAs(holder, path)))?.uploads ?? [];
      rows.replaceChildren(...uploads.map(row));
      element.hidden = !uploads.length;
    } catch (error) {
      refused(causeOf(error));
    }
  }

  /** @param {KeptUpload} kept */
  function row(kept) {
    const file = kept.file || kept.id.slice(0, 8);
    const date = new Date(kept.expires).toLocaleDateString(document.documentElement.lang, {
      dateStyle: "medium",
    });
    const until = _("Expires on {date} unless it is played.", { date });
    return html(
      "div",
      { class: "field", role: "group", "aria-label": file },
      html("p", {}, html("b", {}, file), " ", until),
      button(null, _("Use"), { class: "quiet", onclick: () => use(kept) }),
      button(null, _("Delete list"), { class: "quiet", onclick: () => discard(kept.id, file) }),
    );
  }

  /**
   * @param {string} id
   * @param {string} file
   */
  async function discard(id, file) {
    const isWanted = await confirmed({
      question: _("Delete {file} from the server?", { file }),
      consequence: _("Games in play go on, and finished ones can still be replayed."),
      yes: _("Delete list"),
      no: _("Keep it"),
    });
    if (!isWanted) return;
    try {
      await remove(`${path}/${id}`, await tokenFor());
      deleted(id);
    } catch (error) {
      refused(causeOf(error));
    }
    await refresh();
  }

  return { element, refresh };
}
