import assert from "node:assert/strict";
import { test } from "node:test";

import { guardTaps } from "../../src/facedown/web/shell/tap-guard.js";

globalThis.Element = class {
  closest = () => this;
};
globalThis.HTMLLabelElement = class extends Element {};

/** A guarded page with one control, which `replace` swaps for another. */
function guardedPage() {
  const listeners = [];
  const page = { controlAt: null, replace, press, click, tap };
  globalThis.addEventListener = (type, listener) => listeners.push({ type, listener });
  globalThis.document = { elementFromPoint: (x) => page.controlAt(x) };
  replace();
  guardTaps();

  function replace() {
    const control = new Element();
    page.controlAt = () => control;
  }

  /** Returns whether the event reached its control. */
  function fire(type, { time = 0, x = 0, pointerType = "touch", detail = 1 } = {}) {
    let reached = true;
    const event = {
      ...{ type, pointerType, detail, timeStamp: time, clientX: x, clientY: 0 },
      target: page.controlAt(x),
      preventDefault() {},
      stopImmediatePropagation: () => (reached = false),
    };
    for (const one of listeners) if (one.type === type) one.listener(event);
    return reached;
  }

  function press(how) {
    return fire("pointerdown", how);
  }
  function click(how) {
    return fire("click", how);
  }
  function tap(how) {
    press(how);
    return click(how);
  }

  return page;
}

test("quick taps count on one control, and on a neighbour that has stayed in place", () => {
  const page = guardedPage();
  const [left, right] = [new Element(), new Element()];
  page.controlAt = (x) => (x < 10 ? left : right);
  assert.deepEqual(
    [page.tap(), page.tap({ time: 100 }), page.tap({ time: 200, x: 20 })],
    [true, true, true],
  );
});

for (const [name, second, counts] of [
  ["a double tap", { time: 499, x: 39 }, false],
  ["a later tap", { time: 500 }, true],
  ["a tap elsewhere", { time: 100, x: 40 }, true],
  ["a double click", { time: 100, x: 4, pointerType: "mouse" }, false],
  ["a click after moving the mouse", { time: 100, x: 5, pointerType: "mouse" }, true],
  ["a click by keyboard", { time: 100, detail: 0 }, true],
]) {
  test(`${name} ${counts ? "presses" : "does not press"} a control that has just appeared`, () => {
    const page = guardedPage();
    page.tap();
    page.replace();
    assert.equal(page.tap(second), counts);
  });
}

test("a long run of taps stays blocked until the finger pauses", () => {
  const page = guardedPage();
  page.tap();
  page.replace();
  const counted = [400, 800, 1200, 1700].map((time) => page.tap({ time }));
  assert.deepEqual(counted, [false, false, false, true]);
});

test("a control that appears under a resting finger is not pressed", () => {
  const page = guardedPage();
  page.press();
  page.replace();
  assert.equal(page.click({ time: 2000 }), false);
});
