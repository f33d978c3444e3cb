import assert from "node:assert/strict";
import { test } from "node:test";

import { Playback } from "../../src/facedown/web/pages/table/playback.js";
import { savePreserved } from "../../src/facedown/web/shell/preserved-state.js";
import { fakeBrowser, settled } from "./browser.js";

function table(step, mover, more) {
  const usual = { seat: 0, turn: 0, players: [{}, {}], news: [], result: null, secret: false };
  return { ...usual, step, to_move: [mover], ...more };
}

/** `screen` records what was drawn. Its `animation` and `held` promises delay the playback. */
function playing(t, tokens = 1) {
  const browser = fakeBrowser(t);
  savePreserved(false);
  const screen = { steps: [] };
  const display = {
    async draw({ table, news }) {
      screen.steps.push(table.step);
      Object.assign(screen, { seat: table.seat, news });
      await screen.animation;
    },
    settle: (state) => (screen.state = state),
    hold: () => screen.held,
    onPassed() {},
  };
  const playback = new Playback(tokens, display, new AbortController().signal);

  function receive(...tables) {
    for (const one of tables) playback.receive(one.seat, one);
    return settled();
  }

  return { ...browser, screen, playback, receive };
}

const bothSeats = (step, mover, more) =>
  [0, 1].map((seat) => table(step, mover, { seat, ...more }));

test("the opponent's moves are drawn one by one, with a pause before each", async (t) => {
  const { screen, playback, receive, tick } = playing(t);
  await receive(table(0, 1), table(1, 1), table(2, 0));
  await tick(699);
  assert.deepEqual(screen.steps, [0]);
  await tick(1);
  assert.deepEqual([screen.steps, screen.state, playback.mayMove], [[0, 1], "waiting", false]);
  await tick(700);
  assert.deepEqual([screen.steps, screen.state, playback.mayMove], [[0, 1, 2], "your-turn", true]);
});

test("reduced motion removes the pauses", async (t) => {
  const { screen, receive } = playing(t);
  globalThis.matchMedia = () => ({ matches: true });
  await receive(table(0, 1), table(1, 0));
  assert.deepEqual(screen.steps, [0, 1]);
});

for (const delay of ["animation", "held"]) {
  test(`the next table waits while the display is busy: ${delay}`, async (t) => {
    const { screen, playback, receive, tick } = playing(t);
    let finish;
    screen[delay] = new Promise((resolve) => (finish = resolve));
    await receive(table(0, 0), table(1, 0, { turn: 1 }));
    await tick(60_000);
    assert.deepEqual([screen.steps, playback.mayMove], [[0], false]);
    finish();
    await settled();
    assert.deepEqual([screen.steps, playback.mayMove], [[0, 1], true]);
  });
}

test("an error in a board is reported, and later tables are still drawn", async (t) => {
  const { screen, receive, errors } = playing(t);
  screen.animation = Promise.reject(new Error("broken board"));
  await receive(table(0, 0), table(1, 0));
  assert.deepEqual([screen.steps, errors.length], [[0, 1], 2]);
});

test("news gathers without repeats until the viewer's next move", async (t) => {
  const { screen, receive } = playing(t);
  await receive(table(0, 0, { news: ["a"] }), table(1, 0, { news: ["a", "b"] }));
  assert.deepEqual(screen.news, [["a"], ["b"]]);
  await receive(table(2, 0, { turn: 1, news: ["c"] }));
  assert.deepEqual(screen.news, [["c"]]);
});

test("the same move made twice is told twice, but a table sent twice is not", async (t) => {
  const { screen, receive } = playing(t);
  const moved = (step) => table(step, 0, { news: ["a"] });
  await receive(moved(0), moved(1), moved(1));
  assert.deepEqual(screen.news, [["a"], ["a"]]);
});

test("a shared screen draws no secret until its player takes the screen", async (t) => {
  const { screen, playback, receive, tick } = playing(t, 2);
  const take = () => (playback.takeScreen(), settled());
  await receive(...bothSeats(0, 0, { secret: true }));
  assert.deepEqual([screen.steps, screen.state], [[], "pass-screen"]);
  await take();
  assert.deepEqual([screen.seat, screen.state], [0, "your-turn"]);

  // A seat's first move hides something, so the screen is covered with no pause.
  await receive(...bothSeats(1, 1, { secret: true, turn: 1 }));
  assert.deepEqual([screen.seat, screen.state], [0, "pass-screen"]);
  await take();
  assert.deepEqual([screen.seat, screen.state], [1, "your-turn"]);

  // A later move has a result, which its player gets time to see.
  await receive(...bothSeats(2, 0, { secret: true, turn: 2, news: ["Miss."] }));
  await tick(1499);
  assert.equal(screen.state, "waiting");
  await tick(1);
  assert.deepEqual([screen.seat, screen.state], [1, "pass-screen"]);
});

test("a shared screen with no secrets turns once both sockets agree", async (t) => {
  const { screen, receive, tick } = playing(t, 2);
  await receive(...bothSeats(0, 0));
  await receive(table(1, 1, { turn: 1 }), table(0, 1, { seat: 1 }));
  await tick(60_000);
  await receive(table(1, 1, { seat: 1 }));
  assert.equal(screen.seat, 0);
  await tick(600);
  assert.deepEqual([screen.seat, screen.state], [1, "your-turn"]);
});
