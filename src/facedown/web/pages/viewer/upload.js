// Opening a record from a file. The server reads its bytes, as `facedown replay` would.

import { html } from "../../dom.js";
import { _, currentLanguage } from "../../language.js";
import { causeOf, post, Refusal } from "../../lib/api.js";
import { acceptDrops } from "../../lib/dropping.js";
import { tokenFor } from "../../lib/identity.js";
import { button, icon, oneAtATime } from "../../shell/controls.js";
import { go } from "../../shell/router.js";
import { unpack } from "./film.js";

/** @import {Film} from "./film.js" */

const LARGEST_UPLOAD = 4 * 1024 * 1024;

/** @type {{film: Film, language: string} | undefined} */
let latest;

/** The film of the record in the current history entry, so that Back and Reload work. */
export async function openedFilm() {
  const record = history.state?.record;
  if (!record) return null;
  if (latest && latest.film.record === record && latest.language === currentLanguage()) {
    return latest.film;
  }
  return filmOf(new File([record], "record"));
}

/** @param {File} file */
async function filmOf(file) {
  // Sends at most one byte over the limit. The server then refuses a huge file without its upload.
  const bytes = await file
    .slice(0, LARGEST_UPLOAD + 1)
    .arrayBuffer()
    .catch(() => Promise.reject(new Refusal(0, _("{file} cannot be read.", { file: file.name }))));
  const query = new URLSearchParams({ file: file.name });
  const [token, language] = [await tokenFor(), currentLanguage()];
  latest = { film: unpack(await post(`/films?${query}`, token, new Blob([bytes]))), language };
  return latest.film;
}

/**
 * The drop zone. A file may also be dropped anywhere else on the page.
 * @param {AbortSignal} signal
 * @param {"h1" | "h2"} heading
 */
export function dropZone(signal, heading) {
  const hint = _("Drop a game's record here, to step through it or play on from any move.");
  const status = html("p", { role: "status" }, hint);
  const refusal = html("p", { id: "upload-refusal", class: "refusal", role: "alert" });
  const picker = html("input", { type: "file", hidden: true });
  const element = html(
    "section",
    { class: "drop-zone" },
    icon("film"),
    html("div", {}, html(heading, {}, _("Watch a replay")), status),
    button(null, _("Open a record…"), { onclick: () => picker.click() }),
    picker,
    refusal,
  );

  const open = oneAtATime(async (/** @type {File[]} */ files) => {
    if (!files.length) return;
    refusal.replaceChildren();
    status.textContent = _("Preparing the replay…");
    try {
      if (files.length > 1) throw new Refusal(0, _("Open one record at a time."));
      const { record } = await filmOf(files[0]);
      if (!signal.aborted) go("/replay", { replace: false, state: { record } });
    } catch (error) {
      refusal.textContent = causeOf(error);
      element.scrollIntoView({ block: "nearest" });
    } finally {
      status.textContent = hint;
      picker.value = ""; // Otherwise choosing the same file again fires no change event.
    }
  });

  picker.addEventListener("change", () => open([...(picker.files ?? [])]));
  acceptDrops(element, signal, ({ files }) => open([...files]));
  return element;
}
