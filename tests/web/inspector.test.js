import assert from "node:assert/strict";
import { test } from "node:test";

import { Feed } from "../../src/facedown/web/inspector/feed.js";
import { Pacer } from "../../src/facedown/web/inspector/pacer.js";
import { fakeBrowser, settled, track } from "./browser.js";

/** A log from words such as "1shot": the step's move, then its title. */
const log = (text) => text.split(" ").map((word) => ({ move: +word[0], title: word.slice(1) }));

function pacerOf(text) {
  const pacer = new Pacer(({ title }) => title === "think");
  pacer.take(log(text));
  return pacer;
}

test("a running log shows no step ahead of the board, nor the thinking before one", () => {
  const pacer = pacerOf("0start 1shot 1think 2shot");
  assert.equal(pacer.reached, 1);
  pacer.boardDrew(1);
  assert.equal(pacer.reached, 2);
  assert.equal(pacer.hold(2), undefined);
  pacer.boardDrew(2);
  assert.equal(pacer.reached, 4);
});

test("a paused board waits until the log steps into its move", async () => {
  const pacer = pacerOf("0start 0think 1shot 1answer");
  pacer.pause();
  const board = track(pacer.hold(1));
  pacer.step();
  await settled();
  assert.deepEqual([pacer.reached, board.state], [2, "pending"]);
  pacer.step();
  await settled();
  assert.deepEqual([pacer.reached, board.state], [3, "resolved"]);
});

test("presses of Step during an animation count later, up to the end of the log", () => {
  const pacer = pacerOf("0start 1shot");
  pacer.pause();
  for (let press = 0; press < 3; press += 1) pacer.step();
  assert.equal(pacer.reached, 1);
  pacer.hold(1);
  assert.equal(pacer.reached, 2);
  pacer.take([...pacer.steps, ...log("1answer")]);
  assert.equal(pacer.reached, 2);
});

for (const action of ["step", "resume"]) {
  test(`${action} lets a paused screen be passed`, async () => {
    const pacer = pacerOf("0start");
    pacer.pause();
    const screen = track(pacer.hold(null));
    pacer[action]();
    await settled();
    assert.equal(screen.state, "resolved");
  });
}

test("another seat's log starts afresh, even in a pause", () => {
  const pacer = pacerOf("0start 0place 0done");
  pacer.pause();
  pacer.take(log("0start 0place 1shot"));
  assert.equal(pacer.reached, 2);
});

/** A feed that has already fetched a log. */
async function feedOf(t, text) {
  const { requests } = fakeBrowser(t);
  const feed = new Feed("t1", "secret");

  /** Answers the newest request, which must ask for the steps from `start`. */
  async function answer(start, steps, open = false) {
    await settled();
    assert.equal(requests.at(-1).url, `/api/tables/t1/log?from=${start}`);
    await requests.at(-1).reply({ open, steps: log(steps) });
  }

  feed.refresh();
  await answer(0, text);
  return { feed, requests, answer };
}

test("a feed fetches only new steps, and calls during a fetch share one more", async (t) => {
  const { feed, requests, answer } = await feedOf(t, "0start 1shot");
  feed.refresh();
  await settled();
  for (let call = 0; call < 3; call += 1) feed.refresh();
  await answer(1, "1shot 2shot");
  await answer(2, "2shot 3shot");
  assert.deepEqual(feed.steps, log("0start 1shot 2shot 3shot"));
  assert.equal(requests.length, 3);
});

test("a log that the server has rebuilt is fetched again from the start", async (t) => {
  const { feed, answer } = await feedOf(t, "0start 0edit 1fleet");
  feed.refresh();
  await answer(2, "2shot");
  await answer(0, "0start 1fleet 2shot");
  assert.deepEqual(feed.steps, log("0start 1fleet 2shot"));
});

test("after the end, old steps stay redacted beside the whole log", async (t) => {
  const { feed, requests, answer } = await feedOf(t, "0start 1shot");
  feed.refresh();
  await answer(1, "0secret 1shot 2end", true);
  await answer(0, "0start 0secret 1shot 2end", true);
  assert.deepEqual(feed.steps, log("0start 1shot 2end"));
  assert.deepEqual(feed.whole, log("0start 0secret 1shot 2end"));
  feed.refresh();
  await settled();
  assert.equal(requests.length, 3);
});

test("a failed fetch does not block the next", async (t) => {
  const { feed, requests, answer } = await feedOf(t, "0start");
  const failed = track(feed.refresh());
  await settled();
  await requests[1].reply({}, 503);
  assert.equal(failed.state.status, 503);
  feed.refresh();
  await answer(0, "0start 1shot");
  assert.deepEqual(feed.steps, log("0start 1shot"));
});
