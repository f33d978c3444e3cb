import assert from "node:assert/strict";
import { test } from "node:test";

import { draftSync, forgetDraft } from "../../src/facedown/web/boards/seabattle/draft-sync.js";
import { fakeBrowser, settled } from "./browser.js";

const TABLE = { id: "t1", seat: 0 };

/** An editor whose commands stay unanswered until `answer` is called. */
function editor(table = TABLE) {
  const [sent, replies] = [[], []];
  const send = (text) => (sent.push(text), new Promise((resolve) => replies.push(resolve)));
  const answer = () => (replies.shift()(true), settled());
  return { ...draftSync(table, send), sent, answer };
}

/** What a newly loaded page sends when the server's draft is empty. */
async function restored(table) {
  const { sync, sent } = editor(table);
  sync([]);
  sync([]);
  await settled();
  return sent;
}

test("each command is decided after the one before it is answered", async (t) => {
  fakeBrowser(t);
  const { command, sent, answer } = editor();
  let direction = "across";
  command(() => "rotate");
  command(() => null);
  command(() => `A1 ${direction}`);
  await settled();
  assert.deepEqual(sent, ["rotate"]);
  direction = "down";
  await answer();
  assert.deepEqual(sent, ["rotate", "A1 down"]);
});

test("a draft that the server has lost is restored once, and only for its seat", async (t) => {
  fakeBrowser(t);
  const { sync, sent, answer } = editor();
  sync(["A1-A4", "C1"]);
  assert.deepEqual(await restored({ ...TABLE, seat: 1 }), []);
  sync([]);
  sync([]);
  await settled();
  await answer();
  assert.deepEqual(sent, ["set A1-A4 C1"]);
});

for (const removal of ["clear", "back C1"]) {
  test(`a draft emptied by "${removal}" stays empty`, async (t) => {
    fakeBrowser(t);
    const { command, sync, answer } = editor();
    sync(["C1"]);
    command(() => removal);
    await settled();
    sync([]);
    await answer();
    assert.deepEqual(await restored(TABLE), []);
  });
}

test("a draft survives a reload until it is forgotten", async (t) => {
  fakeBrowser(t);
  editor().sync(["C1"]);
  assert.deepEqual(await restored(TABLE), ["set C1"]);
  forgetDraft(TABLE);
  assert.deepEqual(await restored(TABLE), []);
});
