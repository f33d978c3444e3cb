// The classroom's screens. Most visits need none of them, so each is loaded on demand.

import { lazy } from "../../shell/router.js";

/** @import {Screen} from "../../shell/router.js" */

/**
 * @param {() => Promise<{show: Screen}>} load
 * @returns {Screen}
 */
function page(load) {
  return lazy(async () => (await load()).show);
}

/** @param {string} rest What follows the address of a bot assignment. */
function bots(rest) {
  return new RegExp(`^/classes/([^/]+)/bots/([^/]+)${rest}$`);
}

/** @type {[RegExp, Screen][]} */
export const CLASSROOM = [
  [/^\/teach$/, page(() => import("./teachers/invitation.js"))],
  [/^\/slip$/, page(() => import("./classes/slip.js"))],
  [/^\/class\/([^/]+)$/, page(() => import("./classes/join.js"))],
  [/^\/classes$/, page(() => import("./classes/list.js"))],
  [/^\/classes\/([^/]+)$/, page(() => import("./classes/page.js"))],
  [/^\/classes\/([^/]+)\/slips$/, page(() => import("./classes/slips.js"))],
  [/^\/classes\/([^/]+)\/overview$/, page(() => import("./overview/page.js"))],
  [/^\/classes\/([^/]+)\/students\/([^/]+)$/, page(() => import("./overview/student.js"))],
  [/^\/classes\/([^/]+)\/(replay|review)\/([^/]+)$/, page(() => import("./overview/game.js"))],
  [/^\/classes\/([^/]+)\/mistakes\/([^/]+)\/(\d+)$/, page(() => import("./mistakes/page.js"))],
  [/^\/classes\/([^/]+)\/assignments(?:\/([^/]+))?$/, page(() => import("./assignments/page.js"))],
  [/^\/classes\/([^/]+)\/puzzles\/([^/]+)$/, page(() => import("./puzzles/report.js"))],
  [
    /^\/classes\/([^/]+)\/puzzles\/([^/]+)\/(\d+)(?:\/students\/([^/]+))?$/,
    page(() => import("./puzzles/page.js")),
  ],
  [/^\/classes\/([^/]+)\/vote$/, page(() => import("./votes/page.js"))],
  [/^\/classes\/([^/]+)\/vote\/projector$/, page(() => import("./votes/projector.js"))],
  [bots("(?:/students/([^/]+))?"), page(() => import("./homework/page.js"))],
  [bots("/versions/([^/]+)/source"), page(() => import("./homework/source.js"))],
  [bots("/versions/([^/]+)/replay/([01])"), page(() => import("./homework/replay.js"))],
  [bots("/ladder"), page(() => import("./ladder/page.js"))],
  [bots("/ladder/bots/([^/]+)"), page(() => import("./ladder/bot.js"))],
  [bots("/ladder/games/([^/]+)"), page(() => import("./ladder/replay.js"))],
  [bots("/ladder/projector"), page(() => import("./ladder/projector.js"))],
  [/^\/classes\/([^/]+)\/gradebook$/, page(() => import("./assignments/gradebook.js"))],
  [/^\/classes\/([^/]+)\/events$/, page(() => import("./events/page.js"))],
  [/^\/classes\/([^/]+)\/events\/([^/]+)$/, page(() => import("./events/event.js"))],
  [/^\/classes\/([^/]+)\/events\/([^/]+)\/projector$/, page(() => import("./events/projector.js"))],
];
