/** Stand-ins for the few things of a browser that the scripts' logic touches. */

/** Give the scripts an empty `localStorage` that holds at most `room` characters, and return what it holds. */
export function useStorage(room = Infinity) {
  const items = new Map();
  globalThis.localStorage = {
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
  test.mock.timers.enable({ apis: ["setTimeout"] });
  test.mock.method(performance, "now", () => now);
  globalThis.document = { hidden: false, getElementById: (id) => elements[id] ?? null };
  globalThis.matchMedia = () => ({ matches: reducedMotion });
  globalThis.requestAnimationFrame = (draw) => (frame = draw);
  globalThis.cancelAnimationFrame = () => (frame = null);
  return async function advance(ms) {
    now += ms;
    frame?.();
    test.mock.timers.tick(ms);
    await new Promise(setImmediate);
  };
}
