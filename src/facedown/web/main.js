// Starts the page: the reader's language, the masthead, and the screen that the address names.

import { showHistory } from "./account/history.js";
import { showAccount } from "./account/page.js";
import { watchAccount } from "./account/session.js";
import { showHome } from "./home/home.js";
import { showInvitation } from "./online/invitation.js";
import { showLobby } from "./online/lobby.js";
import { watchOpenTables } from "./online/open-tables.js";
import { shieldComposition } from "./shell/forms.js";
import { languageSwitch, startLanguage } from "./shell/language-switch.js";
import { masthead } from "./shell/masthead.js";
import { navigation } from "./shell/navigation.js";
import { rebuildScreen, startRouter } from "./shell/router.js";
import { soundSwitch } from "./shell/sounds.js";
import { guardTaps } from "./shell/taps.js";
import { showTable } from "./table/page.js";
import { showFileReplay, showTableReplay, showTableReview } from "./viewer/page.js";

function drawMasthead() {
  const language = languageSwitch(() => {
    drawMasthead();
    return rebuildScreen();
  });
  document.querySelector(".masthead")?.remove();
  document.body.prepend(masthead("/", navigation(), language, soundSwitch()));
}

await startLanguage();
drawMasthead();
shieldComposition();
guardTaps();
watchAccount();
watchOpenTables();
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
