import assert from "node:assert/strict";
import { test } from "node:test";

import { ReconnectingSocket } from "../../src/facedown/web/lib/socket.js";
import { REBUILDING } from "../../src/facedown/web/shell/preserved-state.js";
import { fakeBrowser } from "./browser.js";

/** A socket that has opened and received its first message. `random` sets the jitter. */
function connected(t, random = 0.5) {
  const browser = fakeBrowser(t);
  t.mock.method(Math, "random", () => random);
  const page = new AbortController();
  const [messages, statuses] = [[], []];
  const socket = new ReconnectingSocket("/lobby/ws", page.signal, {
    onMessage: (message) => messages.push(message),
    onStatus: () => statuses.push(socket.dropped),
  });
  browser.sockets[0].accept().receive("hello");
  return { ...browser, page, socket, messages, statuses };
}

async function assertReconnectsAfter({ sockets, tick }, ms) {
  const before = sockets.length;
  await tick(ms - 1);
  assert.equal(sockets.length, before);
  await tick(1);
  assert.equal(sockets.length, before + 1);
}

test("an https page opens a wss socket and gets parsed messages", (t) => {
  const { sockets, messages } = connected(t);
  assert.equal(sockets[0].url, "wss://facedown.test/api/lobby/ws");
  assert.deepEqual(messages, ["hello"]);
});

test("the delay doubles up to a limit, and a message resets it", async (t) => {
  const world = connected(t);
  const { sockets, statuses } = world;
  for (const delay of [200, 400, 800, 1600, 3000, 3000]) {
    sockets.at(-1).fail();
    await assertReconnectsAfter(world, delay);
  }
  assert.deepEqual(statuses, [true]);
  sockets.at(-1).accept().receive("back");
  assert.deepEqual(statuses, [true, false]);
  sockets.at(-1).fail();
  await assertReconnectsAfter(world, 200);
});

test("the delay has jitter", async (t) => {
  const world = connected(t, 0);
  world.sockets[0].fail();
  await assertReconnectsAfter(world, 100);
});

test("a silent socket is closed only once its replacement has a message", async (t) => {
  const world = connected(t);
  await assertReconnectsAfter(world, 20_000);
  const [old, fresh] = world.sockets;
  fresh.accept();
  old.receive("late");
  assert.equal(old.isClosed, false);
  fresh.receive("again");
  assert.equal(old.isClosed, true);
  assert.deepEqual(world.messages, ["hello", "again"]);
  assert.deepEqual(world.statuses, []);
});

test("an unanswered message replaces the socket, and a silent replacement is a drop", async (t) => {
  const world = connected(t);
  world.socket.send({ move: "A1" });
  await assertReconnectsAfter(world, 5000);
  await world.tick(10_000);
  assert.deepEqual(world.statuses, [true]);
});

test("a visible page reconnects when the network returns", (t) => {
  const { sockets } = connected(t);
  document.hidden = true;
  dispatchEvent(new Event("online"));
  assert.equal(sockets.length, 1);
  document.hidden = false;
  dispatchEvent(new Event("online"));
  assert.equal(sockets.length, 2);
});

test("leaving the screen closes the socket for good", async (t) => {
  const { sockets, page, tick } = connected(t);
  page.abort();
  assert.equal(sockets[0].isClosed, true);
  await tick(60_000);
  assert.equal(sockets.length, 1);
});

test("a rebuilt screen's old socket stays open for a while", async (t) => {
  const { sockets, page, tick } = connected(t);
  page.abort(REBUILDING);
  assert.equal(sockets[0].isClosed, false);
  await tick(5000);
  assert.equal(sockets[0].isClosed, true);
});
