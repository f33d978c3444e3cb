// The classroom's screens. Most visits need none of them, so each is loaded on demand.

/** @import {Screen} from "../../shell/router.js" */

/**
 * @param {() => Promise<{show: Screen}>} load
 * @returns {Screen}
 */
function lazy(load) {
  return async (...at) => (await load()).show(...at);
}

/** @param {string} rest What follows the address of a bot assignment. */
function bots(rest) {
  return new RegExp(`^/classes/([^/]+)/bots/([^/]+)${rest}$`);
}

/** @type {[RegExp, Screen][]} */
export const CLASSROOM = [
  [/^\/teach$/, lazy(() => import("./teachers/invitation.js"))],
  [/^\/slip$/, lazy(() => import("./classes/slip.js"))],
  [/^\/class\/([^/]+)$/, lazy(() => import("./classes/join.js"))],
  [/^\/classes$/, lazy(() => import("./classes/list.js"))],
  [/^\/classes\/([^/]+)$/, lazy(() => import("./classes/page.js"))],
  [/^\/classes\/([^/]+)\/slips$/, lazy(() => import("./classes/slips.js"))],
  [/^\/classes\/([^/]+)\/overview$/, lazy(() => import("./overview/page.js"))],
  [/^\/classes\/([^/]+)\/students\/([^/]+)$/, lazy(() => import("./overview/student.js"))],
  [/^\/classes\/([^/]+)\/(replay|review)\/([^/]+)$/, lazy(() => import("./overview/game.js"))],
  [/^\/classes\/([^/]+)\/mistakes\/([^/]+)\/(\d+)$/, lazy(() => import("./mistakes/page.js"))],
  [/^\/classes\/([^/]+)\/assignments(?:\/([^/]+))?$/, lazy(() => import("./assignments/page.js"))],
  [/^\/classes\/([^/]+)\/puzzles\/([^/]+)$/, lazy(() => import("./puzzles/report.js"))],
  [
    /^\/classes\/([^/]+)\/puzzles\/([^/]+)\/(\d+)(?:\/students\/([^/]+))?$/,
    lazy(() => import("./puzzles/page.js")),
  ],
  [/^\/classes\/([^/]+)\/vote$/, lazy(() => import("./votes/page.js"))],
  [/^\/classes\/([^/]+)\/vote\/projector$/, lazy(() => import("./votes/projector.js"))],
  [bots("(?:/students/([^/]+))?"), lazy(() => import("./homework/page.js"))],
  [bots("/versions/([^/]+)/source"), lazy(() => import("./homework/source.js"))],
  [bots("/versions/([^/]+)/replay/([01])"), lazy(() => import("./homework/replay.js"))],
  [bots("/ladder"), lazy(() => import("./ladder/page.js"))],
  [bots("/ladder/bots/([^/]+)"), lazy(() => import("./ladder/bot.js"))],
  [bots("/ladder/games/([^/]+)"), lazy(() => import("./ladder/replay.js"))],
  [bots("/ladder/projector"), lazy(() => import("./ladder/projector.js"))],
  [/^\/classes\/([^/]+)\/gradebook$/, lazy(() => import("./assignments/gradebook.js"))],
  [/^\/classes\/([^/]+)\/events$/, lazy(() => import("./events/page.js"))],
  [/^\/classes\/([^/]+)\/events\/([^/]+)$/, lazy(() => import("./events/event.js"))],
  [/^\/classes\/([^/]+)\/events\/([^/]+)\/projector$/, lazy(() => import("./events/projector.js"))],
];
