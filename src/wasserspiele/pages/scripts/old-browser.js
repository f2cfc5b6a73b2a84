// Shows a message in a browser that is too old for the pages. So this is no module, and keeps to the oldest syntax.
// A browser has both of these features from the version on that package.json names under `oldestBrowsers`.

if (!(window.CSS && CSS.supports && CSS.supports("selector(:has(a))") && CSS.supports("height", "1dvh"))) {
  var message = document.getElementById("old-browser");
  if (message) message.removeAttribute("hidden");
}
