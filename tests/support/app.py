"""A started app that stands in for a server, so that the browser tests for one screen run in it too."""

import json
import re

import httpx

from tests.support.browsers import DESKTOP, new_device
from tests.support.framed import SHOWN, FramedPage
from tests.support.servers import PATIENCE
from wasserspiele.core.record import read_record
from wasserspiele.games.replay import states
from wasserspiele.server.guard import COOKIE

_FORGET = """async () => {
    localStorage.clear();
    sessionStorage.clear();
    for (const { name } of await indexedDB.databases()) {
        const opening = indexedDB.open(name);
        await new Promise((resolve) => (opening.onsuccess = resolve));
        const [database, stores] = [opening.result, [...opening.result.objectStoreNames]];
        const clearing = database.transaction(stores, "readwrite");
        for (const store of stores) clearing.objectStore(store).clear();
        await new Promise((resolve) => (clearing.oncomplete = resolve));
        database.close();
    }
}"""


def open_app(browser, url, init_script="", **options):
    """The app on a new device, once it is ready to play offline."""
    shell = new_device(browser, url, **options)
    if init_script:
        shell.add_init_script(init_script)
    shell.goto(url)
    page = FramedPage(shell)
    page.locator('[data-when="offline-ready"]').wait_for(timeout=PATIENCE * 2000)
    return page


class App:
    """Starting Python takes seconds, so tests share one page. `forget()` makes it that of a new device again.

    The app has no /api. `transport` answers the part of it that `playing.Table` uses, by the routes of the pages.
    """

    def __init__(self, browser, url, init_script=""):
        self.url = url.removesuffix("/")
        self.page = open_app(browser, url, init_script, has_touch=True)
        self.transport = httpx.MockTransport(self._answer)
        self._versions = {}
        self._views = {}
        self._emulation = self.page.context.new_cdp_session(self.page.shell)

    def device(self, lang="en", viewport=DESKTOP["viewport"], has_touch=False, is_mobile=False, **media):
        """Takes what `new_device` does. `is_mobile` cannot be changed on an open page, and is left out."""
        self.page.set_viewport_size(viewport)
        self.page.emulate_media(**{"color_scheme": "light", "reduced_motion": "reduce", **media})
        self._emulation.send("Emulation.setTouchEmulationEnabled", {"enabled": has_touch})
        if self.page.shell.locator("html").get_attribute("lang") != lang:
            self.page.goto(f"/ui/language/{lang}?back=/nowhere")
        return self.page

    def forget(self):
        self.page.shell.wait_for_selector(SHOWN)
        self.page.goto("/nowhere")
        self.page.mouse.move(0, 0)
        self.page.shell.evaluate(_FORGET)

    def _answer(self, request):
        path = request.url.path.removeprefix(httpx.URL(self.url).path)
        sent = json.loads(request.content) if request.content else None
        table = re.sub(r"^/api(/tables/[^/]+).*", r"/ui\1", path)
        if path == "/api/tables":
            address = self._ask("/ui/records/tables", {"record": _record(**sent)})["path"]
            answer = {"id": address.removeprefix("/tables/"), "token": "unused"}
        elif path.endswith("/actions"):
            answer = self._ask(f"{table}/commands?since={sent['version']}", {"verb": "act", **sent})
        elif re.fullmatch("/api/tables/[^/]+", path):
            answer = self._view(table)
        else:
            answer = self._ask(path.replace("/api/", "/ui/"), sent)
        return httpx.Response(200, json=answer, headers={"Set-Cookie": f"{COOKIE}=unused"})

    def _view(self, table):
        version = self._version(table)
        if self._views.get(table, {}).get("version") == version:
            return self._views[table]
        record = self._ask(f"{table}/record")
        if self._version(table) != version:  # A bot has moved meanwhile.
            return self._view(table)
        *_, state = states(read_record(record))
        self._views[table] = {
            "version": version,
            "position": state.position(),
            "legal_actions": list(state.legal_actions()),
            "status": "over" if "result" in record else "playing",
        }
        return self._views[table]

    def _version(self, table):
        self._versions[table] = self._ask(f"{table}/update?since={self._versions.get(table, 0)}")["version"]
        return self._versions[table]

    def _ask(self, path, body=None):
        answer = self.page.request.get(path) if body is None else self.page.request.post(path, body)
        assert answer.ok, answer.text()
        return answer.json()


def _record(game, seats, options=None, start=None):
    """Of a game that has not begun."""
    options = {"players": len(seats), **(options or (start or {}).get("options", {}))}
    start = start and {**start, "game": game, "options": options}
    seats = [{"kind": kind} for kind in seats]
    return {"format": 1, "game": game, "options": options, "start": start, "seats": seats, "actions": []}
