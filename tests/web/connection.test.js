import assert from "node:assert/strict";
import { test } from "node:test";

import { Connection } from "../../src/facedown/web/pages/table/connection.js";
import { fakeBrowser, settled, track } from "./browser.js";

const HELLO = { token: "secret", lang: "en", presence: true };
const tableAt = (turn, more) => ({ turn, result: null, clock: null, draft: null, ...more });

function opening(t) {
  const browser = fakeBrowser(t);
  const connection = new Connection("t1", "secret", new AbortController().signal);
  return { ...browser, connection, socket: browser.sockets[0].accept() };
}

function seated(t) {
  const world = opening(t);
  const tables = [];
  world.socket.receive(tableAt(0));
  world.connection.listen((table) => tables.push(table));

  async function reconnect() {
    world.sockets.at(-1).fail();
    await world.tick(1000);
    return world.sockets.at(-1).accept();
  }

  return { ...world, tables, reconnect };
}

test("a table that arrives before the listener is not lost", (t) => {
  assert.deepEqual(seated(t).tables, [tableAt(0)]);
});

test("an unanswered move is resent with its turn, until the next turn arrives", async (t) => {
  const { connection, reconnect } = seated(t);
  const move = track(connection.move("A1"));
  const second = await reconnect();
  assert.deepEqual(second.sent, [HELLO, { move: "A1", turn: 0 }]);
  second.receive(tableAt(0, { news: ["The other seat moved."] }));
  await settled();
  assert.equal(move.state, "pending");
  second.receive(tableAt(1));
  await settled();
  assert.equal(move.state, "resolved");
  assert.deepEqual((await reconnect()).sent, [HELLO]);
});

test("the end of the game answers a move", async (t) => {
  const { connection, socket } = seated(t);
  const move = track(connection.move("resign"));
  socket.receive(tableAt(0, { result: { winner: 1 } }));
  await settled();
  assert.equal(move.state, "resolved");
});

test("a refused move fails with the server's words and is not resent", async (t) => {
  const { connection, socket, reconnect } = seated(t);
  const move = connection.move("Z9");
  socket.receive({ status: 422, detail: "No such cell." });
  await assert.rejects(move, { status: 422, message: "No such cell." });
  assert.deepEqual((await reconnect()).sent, [HELLO]);
});

test("a server error while reconnecting keeps the move for the next try", async (t) => {
  const { connection, sockets, reconnect, tick } = seated(t);
  track(connection.move("A1"));
  (await reconnect()).receive({ status: 503, detail: "Busy." });
  await tick(1000);
  assert.deepEqual(sockets[2].accept().sent, [HELLO, { move: "A1", turn: 0 }]);
});

test("a table that differs only in its clock does not redraw the board", (t) => {
  const { connection, socket, tables } = seated(t);
  let left;
  connection.onClock = () => ({ left } = connection.table.clock);
  socket.receive(tableAt(0, { clock: { left: 7 } }));
  assert.deepEqual([tables.length, left], [1, 7]);
});

test("a table that cannot be opened is reported as denied or as failed", (t) => {
  const { connection, socket } = opening(t);
  const reports = [];
  connection.onDenied = connection.onFailure = (what) => reports.push(what);
  for (const status of [401, 403, 404, 500]) socket.receive({ status, detail: "Broken." });
  assert.deepEqual(reports, [401, 403, 404, "Broken."]);
});

test("editor commands go one at a time, even after a refusal", async (t) => {
  const { connection, requests, tables } = seated(t);
  const first = track(connection.draft("Z9"));
  connection.draft("A1");
  await settled();
  assert.equal(requests.length, 1);
  await requests[0].reply({ detail: "No such cell." }, 422);
  assert.equal(first.state.message, "No such cell.");
  assert.deepEqual(requests[1].body, { command: "A1" });
  await requests[1].reply(tableAt(0, { draft: { ships: ["A1"] } }));
  assert.deepEqual(tables.at(-1).draft, { ships: ["A1"] });
});

test("a move that the editor completes arrives only through the socket", async (t) => {
  const { connection, requests, tables, reconnect } = seated(t);
  const done = track(connection.draft("done"));
  await settled();
  await requests[0].reply(tableAt(1));
  assert.deepEqual([done.state, tables.length], ["pending", 1]);
  const second = await reconnect();
  assert.deepEqual(second.sent, [HELLO]);
  second.receive(tableAt(1));
  await settled();
  assert.deepEqual([done.state, tables.length], ["resolved", 2]);
});
