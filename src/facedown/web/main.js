// The entry point: loads the language, draws the header and starts the router.

import { watchAccount } from "./pages/account/session.js";
import { CLASSROOM } from "./pages/classroom/routes.js";
import { showHome } from "./pages/home/page.js";
import { showInvitation } from "./pages/online/invitation.js";
import { showLobby } from "./pages/online/lobby.js";
import { watchOpenTables } from "./pages/online/open-tables.js";
import { showTable } from "./pages/table/page.js";
import { guardComposition } from "./shell/forms.js";
import { siteHeader } from "./shell/header.js";
import { languageSwitch, startLanguage } from "./shell/language-switch.js";
import { navigation } from "./shell/navigation.js";
import { lazy, rebuildScreen, startRouter } from "./shell/router.js";
import { soundSwitch } from "./shell/sounds.js";
import { guardTaps } from "./shell/tap-guard.js";

const viewer = () => import("./pages/viewer/page.js");
const puzzles = () => import("./pages/puzzles/page.js");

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
  // Most visits need none of the rest.
  [/^\/history$/, lazy(async () => (await import("./pages/account/history.js")).showHistory)],
  [/^\/account$/, lazy(async () => (await import("./pages/account/page.js")).showAccount)],
  [/^\/replay$/, lazy(async () => (await viewer()).showFileReplay)],
  [/^\/replay\/([^/]+)$/, lazy(async () => (await viewer()).showTableReplay)],
  [/^\/review\/([^/]+)$/, lazy(async () => (await viewer()).showTableReview)],
  [/^\/paper(?:\/([^/]+))?$/, lazy(async () => (await import("./pages/paper/page.js")).showPaper)],
  [/^\/progress$/, lazy(async () => (await import("./pages/progress/page.js")).showProgress)],
  [
    /^\/tutorial\/([^/]+)$/,
    lazy(async () => (await import("./pages/tutorial/page.js")).showTutorial),
  ],
  [/^\/puzzles$/, lazy(async () => (await puzzles()).showPuzzleChoice)],
  [/^\/puzzles\/([^/]+)$/, lazy(async () => (await puzzles()).showPuzzles)],
  [/^\/mistakes$/, lazy(async () => (await puzzles()).showMistakes)],
  [/^\/daily$/, lazy(async () => (await import("./pages/daily/page.js")).showDaily)],
  [
    /^\/daily\/([^/]+)\/([^/]+)$/,
    lazy(async () => (await import("./pages/daily/result.js")).showResult),
  ],
  ...CLASSROOM,
]);
