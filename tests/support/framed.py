"""The page in the app's frame, with the methods of a Playwright page. So one test drives both hosts."""

import json
from fnmatch import fnmatchcase
from types import SimpleNamespace

from tests.support.servers import wait_for

SHOWN = 'iframe[class=""]'
"""The frame of a page that has arrived. While the next one is coming, there is none."""

_LOCATORS = ("locator", "get_by_label", "get_by_placeholder", "get_by_role", "get_by_text", "get_by_title")
_BY_SELECTOR = ("check", "click", "fill", "focus", "press", "set_input_files")
_OF_THE_FRAME = ("evaluate", "evaluate_handle", "eval_on_selector", "eval_on_selector_all", "wait_for_function")
_ASK = """async ([shown, address, method, body]) => {
    while (!document.querySelector(shown)) await new Promise(requestAnimationFrame);
    const frame = document.querySelector(shown);
    const root = frame.contentDocument.documentElement.dataset.root;
    const answer = await frame.shell.ask(root + address, method, new TextEncoder().encode(body));
    return [answer.status, new TextDecoder().decode(answer.body)];
}"""
_GO = """(frame, address) => {
    const root = frame.contentDocument.documentElement.dataset.root;
    const here = frame.contentWindow.location;
    const [path, hash] = (root + address).split("#");
    const isHere = path === here.pathname + here.search;
    if (isHere && hash !== undefined) return frame.shell.go(root + address);
    frame.dataset.left = "";
    if (isHere) frame.contentWindow.history.replaceState(null, "", path);
    return isHere ? frame.shell.reload() : frame.shell.go(root + address);
}"""


class FramedPage:
    """Addresses are those of the server's pages. The mouse, keyboard and downloads are those of the `shell`."""

    def __init__(self, shell):
        self.shell = shell
        self.request = SimpleNamespace(
            get=lambda path: self.ask("GET", path), post=lambda path, data: self.ask("POST", path, json.dumps(data))
        )

    def __getattr__(self, name):
        if name in _LOCATORS:
            return getattr(self.shell.frame_locator(SHOWN), name)
        if name in _BY_SELECTOR:
            return lambda selector, *args, **options: getattr(self.locator(selector), name)(*args, **options)
        if name in _OF_THE_FRAME:
            return getattr(self.shell.wait_for_selector(SHOWN).content_frame(), name)
        return getattr(self.shell, name)

    @property
    def url(self):
        site, _, address = self.shell.evaluate("location.href").partition("#")
        return site.removesuffix("/") + (address or "/")

    def ask(self, method, path, body=""):
        """As the page's scripts do."""
        status, text = self.shell.evaluate(_ASK, [SHOWN, self._within(path), method, body])
        return SimpleNamespace(status=status, ok=status < 300, text=lambda: text, json=lambda: json.loads(text))

    def goto(self, address):
        self._turn(_GO, self._within(address))

    def reload(self):
        """Only the page. Python runs on."""
        self._turn("(frame) => { frame.dataset.left = ''; frame.shell.reload() }")

    def go_back(self):
        self._turn("(frame) => { frame.dataset.left = ''; history.back() }")

    def wait_for_url(self, wanted, wait_until=None):
        matches = wanted if callable(wanted) else lambda url: fnmatchcase(url, wanted)
        wait_for(lambda: matches(self.url), f"the address {wanted}")
        self.shell.wait_for_selector(SHOWN)

    def add_init_script(self, script):
        """It runs once, in the shell. That serves scripts which fill the browser's storage."""
        self.shell.evaluate(f"() => {{ {script} }}")

    def _within(self, address):
        site = self.shell.url.partition("#")[0].removesuffix("/")
        return "/" + address.removeprefix(site).removeprefix("/")

    def _turn(self, script, argument=None):
        self.shell.locator(SHOWN).evaluate(script, argument)
        self.shell.wait_for_selector(f"{SHOWN}:not([data-left])")
