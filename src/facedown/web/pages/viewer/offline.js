// The entry point of a saved replay. The film and its files are embedded in the page.

import { useCatalogue } from "../../language.js";
import { useEmbeddedFiles } from "../../lib/files.js";
import { mainElement, siteHeader } from "../../shell/header.js";
import { guardTaps } from "../../shell/tap-guard.js";
import { unpack } from "./film.js";
import { showViewer } from "./viewer.js";

const payload = JSON.parse(document.getElementById("payload")?.textContent ?? "");
useCatalogue(payload.catalogue);
const { mount } = await import(payload.board);
const main = mainElement();
useEmbeddedFiles(payload.art);
guardTaps();
document.body.append(siteHeader(null), main);
await showViewer(main, new AbortController().signal, {
  film: unpack(payload.film),
  mount,
  picture: async (file) => payload.diagrams[file],
});
