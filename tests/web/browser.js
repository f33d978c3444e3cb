// The few browser globals that the page's state machines use, faked for `node --test`.

import { setImmediate } from "node:timers/promises";

/** Lets pending promise callbacks run. */
export const settled = () => setImmediate();

/**
 * Installs a fresh fake browser with mock timers for one test.
 * Returns the sockets that the page has opened and the HTTP requests that it has made.
 */
export function fakeBrowser(t) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const window = new EventTarget();
  const [sockets, requests, errors] = [[], [], []];

  Object.assign(globalThis, {
    addEventListener: window.addEventListener.bind(window),
    dispatchEvent: window.dispatchEvent.bind(window),
    document: Object.assign(new EventTarget(), { hidden: false, documentElement: { lang: "en" } }),
    location: { origin: "https://facedown.test" },
    matchMedia: () => ({ matches: false }),
    reportError: (error) => errors.push(error),
    WebSocket: class extends FakeSocket {
      constructor(url) {
        super(url);
        sockets.push(this);
      }
    },
    fetch: (url, { body }) =>
      new Promise((resolve) => {
        function reply(json, status = 200) {
          resolve({ ok: status === 200, status, json: async () => json });
          return settled();
        }
        requests.push({ url, body: body && JSON.parse(body), reply });
      }),
  });
  useStorage(new FakeStorage());

  /** Moves the clock on, letting promises run before and after. */
  async function tick(ms) {
    await settled();
    t.mock.timers.tick(ms);
    await settled();
  }

  return { sockets, requests, errors, tick };
}

export function useStorage(value) {
  Object.defineProperty(globalThis, "localStorage", { value, configurable: true });
}

/** A promise's state, readable at any time: "pending", "resolved" or its error. */
export function track(promise) {
  const result = { state: "pending" };
  promise.then(
    () => (result.state = "resolved"),
    (error) => (result.state = error),
  );
  return result;
}

/** As in a browser, the stored keys are the object's own properties. */
class FakeStorage {
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, value) {
    this[key] = value;
  }
  removeItem(key) {
    delete this[key];
  }
}

/** `accept`, `receive` and `fail` play the server's part. */
class FakeSocket {
  static CONNECTING = 0;
  static OPEN = 1;
  static CLOSED = 3;

  readyState = FakeSocket.CONNECTING;
  sent = [];

  constructor(url) {
    this.url = url;
  }
  get isClosed() {
    return this.readyState === FakeSocket.CLOSED;
  }
  send(text) {
    this.sent.push(JSON.parse(text));
  }
  close() {
    this.readyState = FakeSocket.CLOSED;
  }
  accept() {
    this.readyState = FakeSocket.OPEN;
    this.onopen?.();
    return this;
  }
  receive(message) {
    this.onmessage?.({ data: JSON.stringify(message) });
  }
  fail() {
    this.close();
    this.onclose?.();
  }
}
