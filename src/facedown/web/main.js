// Starts the page: the reader's language, the masthead, and the screen that the address names.

import { get } from "./api.js";
import { showHome } from "./home/home.js";
import { useCatalogue } from "./language.js";
import { masthead } from "./shell/masthead.js";
import { startRouter } from "./shell/router.js";
import { showTable } from "./table/page.js";
import { showFileReplay, showTableReplay } from "./viewer/page.js";

// English will do when the catalogue cannot be had; the screen then says what is wrong.
await get("/messages").then(useCatalogue, () => {});
document.body.append(masthead("/"));
startRouter([
  [/^\/$/, showHome],
  [/^\/play\/([^/]+)$/, showTable],
  [/^\/replay$/, showFileReplay],
  [/^\/replay\/([^/]+)$/, showTableReplay],
]);
