// The entry point: loads the language, draws the header and starts the router.

import { showHistory } from "./pages/account/history.js";
import { showAccount } from "./pages/account/page.js";
import { watchAccount } from "./pages/account/session.js";
import { CLASSROOM } from "./pages/classroom/routes.js";
import { showHome } from "./pages/home/page.js";
import { showInvitation } from "./pages/online/invitation.js";
import { showLobby } from "./pages/online/lobby.js";
import { watchOpenTables } from "./pages/online/open-tables.js";
import { showTable } from "./pages/table/page.js";
import { showFileReplay, showTableReplay, showTableReview } from "./pages/viewer/page.js";
import { guardComposition } from "./shell/forms.js";
import { siteHeader } from "./shell/header.js";
import { languageSwitch, startLanguage } from "./shell/language-switch.js";
import { navigation } from "./shell/navigation.js";
import { rebuildScreen, startRouter } from "./shell/router.js";
import { soundSwitch } from "./shell/sounds.js";
import { guardTaps } from "./shell/tap-guard.js";

const puzzlePages = () => import("./pages/puzzles/page.js");

function drawHeader() {
  const language = languageSwitch(() => {
    drawHeader();
    return rebuildScreen();
  });
  document.querySelector(".site-header")?.remove();
  document.body.prepend(siteHeader("/", navigation(), language, soundSwitch()));
}

await startLanguage();
drawHeader();
guardComposition();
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
  // Most visits need neither of these pages, so they are loaded on demand.
  [
    /^\/paper(?:\/([^/]+))?$/,
    async (...at) => (await import("./pages/paper/page.js")).showPaper(...at),
  ],
  [/^\/progress$/, async (...at) => (await import("./pages/progress/page.js")).showProgress(...at)],
  [
    /^\/tutorial\/([^/]+)$/,
    async (...at) => (await import("./pages/tutorial/page.js")).showTutorial(...at),
  ],
  [/^\/puzzles$/, async (...at) => (await puzzlePages()).showPuzzleChoice(...at)],
  [/^\/puzzles\/([^/]+)$/, async (...at) => (await puzzlePages()).showPuzzles(...at)],
  [/^\/mistakes$/, async (...at) => (await puzzlePages()).showMistakes(...at)],
  [/^\/daily$/, async (...at) => (await import("./pages/daily/page.js")).showDaily(...at)],
  [
    /^\/daily\/([^/]+)\/([^/]+)$/,
    async (...at) => (await import("./pages/daily/result.js")).showResult(...at),
  ],
  ...CLASSROOM,
]);
