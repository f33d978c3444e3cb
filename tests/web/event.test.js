import assert from "node:assert/strict";
import { test } from "node:test";

import { poll } from "../../src/facedown/web/pages/classroom/poll.js";
import { redirector } from "../../src/facedown/web/pages/classroom/events/redirect.js";
import { fakeBrowser } from "./browser.js";

function student(t) {
  const { tick } = fakeBrowser(t);
  const [visited, visit] = [[], new AbortController()];
  const redirect = redirector((path) => visited.push(path), visit.signal);
  return { tick, visited, visit, redirect, fire: (type) => dispatchEvent(new Event(type)) };
}

test("news that repeats the next table does not put the move off", async (t) => {
  const { tick, visited, redirect } = student(t);
  redirect("/play/next", 3000);
  await tick(2999);
  redirect("/play/next", 3000);
  assert.deepEqual(visited, []);
  await tick(1);
  assert.deepEqual(visited, ["/play/next"]);
});

test("the screen stays during a tap, and between the halves of a double tap", async (t) => {
  const { tick, visited, redirect, fire } = student(t);
  fire("pointerdown");
  redirect("/play/next");
  await tick(1000);
  fire("pointerup");
  await tick(500);
  assert.deepEqual(visited, []);
  await tick(100);
  assert.deepEqual(visited, ["/play/next"]);
});

test("a resting finger does not keep a student from the game", async (t) => {
  const { tick, visited, redirect, fire } = student(t);
  fire("pointerdown");
  redirect("/play/next");
  await tick(4000);
  assert.deepEqual(visited, ["/play/next"]);
});

test("nobody is moved once the table is withdrawn, or they have left", async (t) => {
  const { tick, visited, visit, redirect } = student(t);
  redirect("/play/stopped", 1000);
  redirect(null);
  await tick(1000);
  redirect("/play/next", 1000);
  visit.abort();
  await tick(1000);
  assert.deepEqual(visited, []);
});

function teacher(t) {
  const { tick, requests } = fakeBrowser(t);
  const seen = { replies: [], isDown: false, denied: null };
  const connection = {
    onStatus: (isDown) => (seen.isDown = isDown),
    onDenied: ({ status }) => (seen.denied = status),
  };
  const onReply = (reply) => seen.replies.push(reply) && 1000;
  const refresh = poll(() => "/event", "token", new AbortController().signal, connection, onReply);
  return { tick, requests, seen, refresh };
}

test("a reply that a newer request has overtaken is dropped", async (t) => {
  const { requests, seen, refresh } = teacher(t);
  refresh();
  await requests[1].reply("nicknames");
  await requests[0].reply("real names");
  assert.deepEqual(seen.replies, ["nicknames"]);
});

test("polling outlasts an error and a request that hangs", async (t) => {
  const { tick, requests, seen } = teacher(t);
  await requests[0].reply({}, 502);
  assert.equal(seen.isDown, true);
  await tick(2000);
  await tick(10_000);
  await requests[2].reply("standings");
  assert.deepEqual(seen, { replies: ["standings"], isDown: false, denied: null });
});

test("polling ends when the event is not the caller's to see", async (t) => {
  const { tick, requests, seen } = teacher(t);
  await requests[0].reply({}, 404);
  await tick(60_000);
  assert.deepEqual([seen.denied, requests.length], [404, 1]);
});
