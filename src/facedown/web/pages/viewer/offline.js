// The entry point of a saved replay. The film and its files are embedded in the page.

import { useCatalogue } from "../../language.js";
import { carryFiles } from "../../lib/files.js";
import { mainElement, masthead } from "../../shell/header.js";
import { guardTaps } from "../../shell/tap-guard.js";
import { unpack } from "./film.js";
import { showViewer } from "./viewer.js";

const cargo = JSON.parse(document.getElementById("cargo")?.textContent ?? "");
useCatalogue(cargo.catalogue);
const { mount } = await import(cargo.board);
const main = mainElement();
carryFiles(cargo.art);
guardTaps();
document.body.append(masthead(null), main);
await showViewer(main, new AbortController().signal, {
  film: unpack(cargo.film),
  mount,
  picture: async (file) => cargo.diagrams[file],
});
