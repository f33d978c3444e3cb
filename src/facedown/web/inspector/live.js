// The inspector at a live table. It fetches the viewer's log, and can pause the board.

import { _ } from "../language.js";
import { causeOf, get } from "../lib/api.js";
import { Feed } from "./feed.js";
import { createInspector } from "./inspector.js";
import { Pacer } from "./pacer.js";
import { queueBar } from "./queue.js";
import { serverPictures } from "./server-pictures.js";

/** @import {Table} from "../types.js" */
/** @import {Design} from "./types.js" */

/** @typedef {Awaited<ReturnType<typeof liveInspector>>} LiveInspector */

/** @param {string} game */
export async function liveInspector(game) {
  /** @type {Design} */
  const automata = await get(`/games/${game}/automata`);
  const controllers = automata.automata.filter(({ role }) => role === "controller");
  const pacer = new Pacer(({ lines }) =>
    lines.some((line) => controllers.some(({ id }) => id === line.automaton)),
  );
  /** @type {Map<string, Feed>} By token. */
  const feeds = new Map();
  /** @type {Feed | undefined} The viewer's feed. There is none while the screen is passed. */
  let feed;
  let over = false;
  /** @type {string | undefined} */
  let problem;
  /** How many steps were shown at the last drawing, and which of them was current. */
  let [count, current] = [0, -1];

  const bar = queueBar({
    pause() {
      if (pacer.paused) pacer.resume();
      else pacer.pause();
      draw();
    },
    step() {
      pacer.step();
      draw();
    },
  });
  const inspector = createInspector({
    automata,
    toolbar: bar.element,
    picture: serverPictures(game),
    onSeek(index) {
      current = index;
      draw();
    },
  });

  function draw() {
    const whole = over && !pacer.waiting.length && feed?.whole;
    const steps = whole || pacer.steps.slice(0, pacer.reached);
    if (steps.length !== count) [count, current] = [steps.length, steps.length - 1];
    if (!feed) bar.draw(pacer, _("The log is hidden while the screen changes hands."));
    else if (whole) bar.draw(pacer, _("The game is over, so the log shows everything."));
    else bar.draw(pacer, problem);
    inspector.show(steps, current);
  }

  async function refresh() {
    const asked = feed;
    if (!asked) return;
    problem = await asked.refresh().then(() => undefined, causeOf);
    if (asked !== feed) return;
    pacer.take(asked.steps);
    draw();
  }

  return {
    element: inspector.element,
    refresh,
    holdsBoard: () => pacer.holdsBoard,

    /**
     * Called when the board has drawn a table, or with null when the screen is passed.
     * @param {{table: Table, token: string} | null} shown
     */
    follow(shown) {
      const before = feed;
      if (shown && !feeds.has(shown.token))
        feeds.set(shown.token, new Feed(shown.table.id, shown.token));
      feed = shown ? feeds.get(shown.token) : undefined;
      over = !!shown?.table.result;
      if (feed !== before) pacer.clear();
      if (shown) pacer.boardDrew(shown.table.step);
      if (feed !== before) refresh();
      draw();
    },

    /** @param {number | null} move */
    hold(move) {
      const held = pacer.hold(move);
      if (held) draw();
      return held;
    },

    resume() {
      pacer.resume();
      draw();
    },
  };
}
