// The entry point of a saved replay. The film and its files are embedded in the page.

import { mainElement, siteHeader } from "../../shell/header.js";
import { unpack } from "./film.js";
import { openPayload } from "./payload.js";
import { showViewer } from "./viewer.js";

const { payload, mount } = await openPayload();
const main = mainElement();
document.body.append(siteHeader(null), main);
await showViewer(main, new AbortController().signal, {
  film: unpack(payload.film),
  mount,
  picture: async (file) => payload.diagrams[file],
});
