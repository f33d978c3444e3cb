// Starts the page: the reader's language, the masthead, and the screen that the address names.

import { showHistory } from "./account/history.js";
import { showAccount } from "./account/page.js";
import { watchAccount } from "./account/session.js";
import { get } from "./api.js";
import { showHome } from "./home/home.js";
import { useCatalogue } from "./language.js";
import { showInvitation } from "./online/invitation.js";
import { showLobby } from "./online/lobby.js";
import { masthead } from "./shell/masthead.js";
import { navigation } from "./shell/navigation.js";
import { startRouter } from "./shell/router.js";
import { showTable } from "./table/page.js";
import { showFileReplay, showTableReplay, showTableReview } from "./viewer/page.js";

// English will do when the catalogue cannot be had; the screen then says what is wrong.
await get("/messages").then(useCatalogue, () => {});
document.body.append(masthead("/", navigation()));
watchAccount();
startRouter([
  [/^\/$/, showHome],
  [/^\/play\/([^/]+)$/, showTable],
  [/^\/join\/([^/]+)$/, showInvitation],
  [/^\/online$/, showLobby],
  [/^\/history$/, showHistory],
  [/^\/account$/, showAccount],
  [/^\/replay$/, showFileReplay],
  [/^\/replay\/([^/]+)$/, showTableReplay],
  [/^\/review\/([^/]+)$/, showTableReview],
  // Most visits need neither of these, so they are fetched on arrival.
  [/^\/paper(?:\/([^/]+))?$/, async (...at) => (await import("./coach/paper.js")).showPaper(...at)],
  [/^\/progress$/, async (...at) => (await import("./coach/progress.js")).showProgress(...at)],
]);
