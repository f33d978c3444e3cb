// The language switch. The page uses the browser's language until the user chooses another.

import { html } from "../dom.js";
import { _, currentLanguage, useCatalogue } from "../language.js";
import { causeOf, request, setRequestLanguage } from "../lib/api.js";
import { recall, remember } from "../lib/storage.js";
import { icon } from "./controls.js";
import { openDialog } from "./dialogs.js";

/** @type {Record<string, string>} Each language's own name for itself, by its code. */
let languages = {};
let wanted = "";

/** If the catalogue cannot be fetched, the page stays in English and the screen shows the error. */
export async function startLanguage() {
  await fetchCatalogue(recall("language", undefined)).then(adopt, () => {});
}

/** @param {string} [language] Without one, the browser's Accept-Language decides. */
async function fetchCatalogue(language) {
  return (await request("/messages", undefined, undefined, { language })).json();
}

/** @param {Parameters<typeof useCatalogue>[0] & {languages: typeof languages}} catalogue */
function adopt(catalogue) {
  useCatalogue(catalogue);
  setRequestLanguage(catalogue.language);
  ({ languages } = catalogue);
}

/** @param {() => Promise<unknown>} rebuild Draws the page again, with a new switch. */
export function languageSwitch(rebuild) {
  const options = Object.entries(languages).map(([code, name]) =>
    html("option", { value: code, lang: code, selected: code === currentLanguage() }, name),
  );
  const attributes = {
    id: "language",
    "aria-label": _("Language"),
    onchange: choose,
    // A board may listen for keys on the whole document, and these are not meant for it.
    onkeydown: (/** @type {Event} */ event) => event.stopPropagation(),
  };
  const select = html("select", attributes, ...options);

  async function choose() {
    // The arrow keys pass through several languages, and only the last one counts.
    const language = (wanted = select.value);
    try {
      const catalogue = await fetchCatalogue(language);
      if (language !== wanted) return;
      adopt(catalogue);
    } catch (error) {
      select.value = currentLanguage();
      const cause = html("p", { class: "refusal", role: "alert" }, causeOf(error));
      openDialog(_("Language"), cause);
      return;
    }
    remember("language", language);
    const rebuilt = rebuild();
    const refocus = () => document.getElementById("language")?.focus({ preventScroll: true });
    refocus();
    await rebuilt.then(refocus);
  }

  const hidden = !options.length;
  return html("span", { class: "language-switch", hidden }, icon("letters"), select);
}
