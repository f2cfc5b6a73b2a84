/** Keeps the screen awake. Browsers allow that only over https or on the computer itself, and may refuse. */

/** @typedef {EventTarget & {release: () => Promise<void>}} Lock */

let wanted = false;
/** @type {Promise<Lock | undefined> | undefined} */
let held;

/** @param {boolean} awake */
export function keepAwake(awake) {
  wanted = awake;
  if (!wanted) void held?.then((lock) => lock?.release());
  // Some browsers lack wake locks, and then the screen sleeps as usual.
  else if (!document.hidden) held ??= navigator.wakeLock?.request("screen").then(watch, forget);
}

/** @param {Lock} lock */
function watch(lock) {
  lock.addEventListener("release", forget);
  return lock;
}

function forget() {
  return (held = undefined);
}

// A page loses its lock whenever it is hidden, and a browser that has refused one may give it after a tap.
for (const kind of ["visibilitychange", "click"]) document.addEventListener(kind, () => keepAwake(wanted), true);
