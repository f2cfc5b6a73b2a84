// Starts the shell, or says why it cannot. Any browser must get through this, so it keeps to the oldest syntax.

(function () {
  /** @param {string} condition */
  function tell(condition) {
    var lang = navigator.language.slice(0, 2);
    var part = document.querySelector("body > [lang='" + lang + "']") || document.querySelector("body > [lang='en']");
    var english = document.querySelector("body > [lang='en']");
    var notice = part && part.querySelector("[data-when='" + condition + "']");
    if (!part || !english || !notice) return;
    english.setAttribute("hidden", "");
    part.removeAttribute("hidden");
    notice.removeAttribute("hidden");
    notice.addEventListener("click", function () {
      location.reload();
    });
  }

  function canRun() {
    // The pages need the two styles. The last is the smallest program with vector instructions, as the bots have.
    var vectors = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];
    try {
      return CSS.supports("selector(:has(a))") && CSS.supports("height", "1dvh") && WebAssembly.validate(new Uint8Array(vectors));
    } catch (error) {
      return false;
    }
  }

  if (!canRun()) return tell("too-old");
  var folder = JSON.parse(document.documentElement.getAttribute("data-release") || "").folder;
  var shell = document.createElement("script");
  shell.type = "module";
  shell.src = folder + "/shell.js";
  // The host may have dropped this release, while a cache still had this page. Then the newest one takes its place.
  shell.onerror = function () {
    tell("not-loaded");
    var service = navigator.serviceWorker;
    if (service && service.controller) service.ready.then(replaceWorker);
    else reloadIfNewer();
  };
  document.head.appendChild(shell);

  /** @param {ServiceWorkerRegistration} registration */
  function replaceWorker(registration) {
    navigator.serviceWorker.oncontrollerchange = function () {
      location.reload();
    };
    registration.update();
    setInterval(function () {
      if (registration.waiting) registration.waiting.postMessage("take over");
    }, 500);
  }

  function reloadIfNewer() {
    fetch(location.pathname, { cache: "reload" })
      .then(function (answer) {
        return answer.ok ? answer.text() : folder;
      })
      .then(function (page) {
        if (page.indexOf(folder) < 0) location.reload();
      });
  }
})();
