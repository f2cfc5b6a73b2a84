/** Keeps the screen awake. Browsers allow that only over https or on the computer itself, and may refuse. */

let wanted = false;
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let held;

/** @param {boolean} awake */
export function keepAwake(awake) {
  wanted = awake;
  if (!wanted) void held?.then((lock) => lock?.release());
  else if (!document.hidden) held ??= navigator.wakeLock?.request("screen").then(watch, forget);
}

/** @param {WakeLockSentinel} lock */
function watch(lock) {
  lock.addEventListener("release", forget);
  return lock;
}

function forget() {
  return (held = undefined);
}

// A page loses its lock whenever it is hidden, and Safari gives one only after a tap.
for (const kind of ["visibilitychange", "click"]) document.addEventListener(kind, () => keepAwake(wanted), true);
