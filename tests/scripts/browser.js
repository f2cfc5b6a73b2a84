/** Stand-ins for the few things of a browser that the scripts' logic touches. */

/** Give the scripts an empty `localStorage` that holds at most `room` characters, and return what it holds. */
export function useStorage(room = Infinity) {
  const items = new Map();
  globalThis.sessionStorage = undefined;
  globalThis.localStorage = {
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()][index],
    getItem: (key) => items.get(key) ?? null,
    removeItem: (key) => items.delete(key),
    setItem(key, value) {
      const after = new Map(items).set(key, value);
      if ([...after.values()].join("").length > room) throw new DOMException("Full", "QuotaExceededError");
      items.set(key, value);
    },
  };
  return items;
}

/** Give the scripts a `localStorage` that the viewer has switched off. */
export function forbidStorage() {
  const refuse = () => {
    throw new DOMException("Denied", "SecurityError");
  };
  globalThis.localStorage = { getItem: refuse, setItem: refuse, removeItem: refuse };
}

/** Give the scripts a page with a clock that stands still. `advance(ms)` moves it on and draws one frame. */
export function usePage(test, { reducedMotion = false, elements = {} } = {}) {
  let now = 0;
  let frame = null;
  test.mock.timers.enable({ apis: ["setTimeout", "setInterval"] });
  test.mock.method(performance, "now", () => now);
  globalThis.document = {
    hidden: false,
    documentElement: { dataset: { root: "" } },
    getElementById: (id) => elements[id] ?? null,
    querySelector: () => null,
    addEventListener: () => {},
  };
  globalThis.addEventListener = () => {};
  globalThis.location = { href: "http://games.test/" };
  globalThis.matchMedia = () => ({ matches: reducedMotion });
  globalThis.requestAnimationFrame = (draw) => (frame = draw);
  globalThis.cancelAnimationFrame = () => (frame = null);
  return async function advance(ms) {
    now += ms;
    frame?.();
    test.mock.timers.tick(ms);
    // Reading an answer's body takes several turns of the event loop.
    for (let turn = 0; turn < 10; turn++) await new Promise(setImmediate);
  };
}

/** Give the scripts a network in the test's hand. Returns the requests, each of which waits for `answer` or `lose`. */
export function useNetwork() {
  const sent = [];
  globalThis.fetch = (path, { body, signal }) =>
    new Promise((resolve, reject) => {
      signal.addEventListener("abort", reject);
      const answer = (data, status = 200) => resolve(new Response(JSON.stringify(data), { status }));
      sent.push({ path, body: body && JSON.parse(body), answer, lose: () => reject(new TypeError("Failed to fetch")) });
    });
  globalThis.WebSocket = class {
    static OPEN = 1;
    readyState = 0;
    constructor() {
      WebSocket.latest = this;
    }
    say(news) {
      this.readyState = 1;
      this.onmessage({ data: JSON.stringify(news) });
    }
    close() {}
  };
  return sent;
}
