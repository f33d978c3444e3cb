import assert from "node:assert/strict";
import { test } from "node:test";

import { forgetAllAbout, recall, remember, watchKey } from "../../src/facedown/web/lib/storage.js";
import { fakeBrowser, useStorage } from "./browser.js";

function refuse() {
  throw new Error("Storage is not available.");
}

test("values are stored as JSON under a prefix, and null removes one", (t) => {
  fakeBrowser(t);
  remember("muted", false);
  assert.deepEqual({ ...localStorage }, { "facedown.muted": "false" });
  assert.equal(recall("muted", true), false);
  remember("muted", null);
  assert.deepEqual({ ...localStorage }, {});
});

test("a corrupt value gives the default", (t) => {
  fakeBrowser(t);
  localStorage.setItem("facedown.guests", "[{");
  assert.deepEqual(recall("guests", []), []);
});

test("a value that does not fit is kept in memory until a write succeeds", (t) => {
  fakeBrowser(t);
  remember("name", "Ada");
  const full = t.mock.method(localStorage, "setItem", refuse);
  remember("name", "Ben");
  assert.equal(recall("name", null), "Ben");
  full.mock.restore();
  remember("name", "Cy");
  assert.equal(recall("name", null), "Cy");
});

for (const isBlocked of [false, true]) {
  test(`forgetting a table keeps the others: storage ${isBlocked ? "blocked" : "working"}`, (t) => {
    fakeBrowser(t);
    if (isBlocked) useStorage(new Proxy({}, { get: refuse, ownKeys: refuse }));
    const keys = ["notes.t1.0", "notes.t2.0"];
    for (const key of keys) remember(key, "kept");
    forgetAllAbout(["t1"]);
    assert.deepEqual(
      keys.map((key) => recall(key, "gone")),
      ["gone", "kept"],
    );
  });
}

test("a watcher is told of its own key and of a restored page, until it is stopped", (t) => {
  fakeBrowser(t);
  const [changed, watching] = [t.mock.fn(), new AbortController()];
  watchKey("paper", changed, watching.signal);
  const callsAfter = (type, facts) => {
    dispatchEvent(Object.assign(new Event(type), facts));
    return changed.mock.callCount();
  };
  assert.equal(callsAfter("storage", { key: "facedown.theme" }), 0);
  assert.equal(callsAfter("storage", { key: "facedown.paper" }), 1);
  assert.equal(callsAfter("pageshow", { persisted: false }), 1);
  assert.equal(callsAfter("pageshow", { persisted: true }), 2);
  watching.abort();
  assert.equal(callsAfter("storage", { key: "facedown.paper" }), 2);
});
