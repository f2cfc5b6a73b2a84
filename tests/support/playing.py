"""Playing at a table's page as a person does, while the public API says what is true."""

from playwright.sync_api import expect

import wasserspiele as ws
from tests.support.servers import client, wait_for
from wasserspiele.server.guard import COOKIE

DECIDING = '.stage:is([data-state="deciding"], [data-state="over"])'


class Table:
    """A table that is made through the API. `seat(page)` gives a page the host's seats."""

    def __init__(self, server, game, seats, **more):
        self.api = client(server.url, transport=getattr(server, "transport", None))
        created = self._create(game, seats, more)
        self.id, self.token, self.invitation = (created.get(key) for key in ("id", "token", "invitation"))
        self.url = f"{server.url}/tables/{self.id}"

    def _create(self, game, seats, more):
        return self.api.post("/api/tables", json={"game": game, "seats": seats, **more}).raise_for_status().json()

    def seat(self, page, speed="instant", url=None):
        url = url or self.url
        page.context.add_cookies([{"name": COOKIE, "value": self.token, "url": "/".join(url.split("/")[:3])}])
        return visit(page, url, speed)

    @property
    def view(self):
        return self.api.get(f"/api/tables/{self.id}").json()

    @property
    def record(self):
        return self.api.get(f"/api/tables/{self.id}/record").json()

    def act(self, action=None):
        """As the host, on another device. By default it is `easy`'s choice."""
        view = self.view
        body = {"version": view["version"], "action": action or easy_choice(view)}
        headers = {"Authorization": f"Bearer {self.token}"}
        self.api.post(f"/api/tables/{self.id}/actions", json=body, headers=headers).raise_for_status()

    def move(self, page, action=None, choose=None):
        """Make one decision on the page, and wait until the page has taken it in."""
        settled(page)
        view = self.view
        assert view["version"] == shown_version(page)
        (choose or click)(page, action or easy_choice(view))
        expect(page.locator(".stage")).not_to_have_attribute("data-version", str(view["version"]))

    def play_out(self, page, choose=None):
        while settled(page) == "deciding":
            self.move(page, choose=choose)


class FormTable(Table):
    """Made as the new-game form does it: seats may have names, and the keywords are its answers."""

    def _create(self, game, seats, more):
        entered = {"seats": seats, "answers": {"players": len(seats), **more}}
        created = self.api.post(f"/ui/forms/{game}/tables", json=entered).raise_for_status()
        return {"id": created.json()["path"].removeprefix("/tables/"), "token": created.cookies[COOKIE]}


def easy_choice(view):
    return ws.bot("easy", seed=view["version"]).choose(ws.from_position(view["position"]))


def visit(page, url, speed="instant"):
    page.add_init_script(f"try {{ localStorage.speed ??= {speed!r} }} catch {{}}")
    page.goto(url)
    page.locator(".stage:is([data-state], [data-ply])").wait_for()
    return page


def follow(link):
    """Click a link, and wait for the next page's scripts. Its buttons are there before them."""
    link.click()
    link.page.wait_for_load_state()


def settled(page):
    """Wait until the page asks for a decision, or the game is over."""
    return page.locator(DECIDING).get_attribute("data-state")


def shown_version(page):
    return int(page.locator(".stage").get_attribute("data-version"))


def reveal(page, action, press):
    """Pick one piece after another until the action's field or button is there."""
    settled(page)
    wanted = page.locator(f'[data-action="{action}"]')
    for chip in page.locator(".controls [data-piece]").all():
        if wanted.count():
            break
        _pick(chip, press)
    return wanted


def _pick(chip, press):
    """Right after a tap that has made a move, the page takes another on that spot for a slip of the finger."""

    def is_taken():
        press(chip)
        return chip.get_attribute("aria-pressed") == "true"

    wait_for(is_taken, "the piece to be picked")


def centre(locator):
    return locator.evaluate("""(element) => {
        const box = (element.querySelector(".area") ?? element).getBoundingClientRect();
        return [box.x + box.width / 2, box.y + box.height / 2];
    }""")


def click(page, action):
    page.mouse.click(*centre(reveal(page, action, lambda chip: page.mouse.click(*centre(chip)))))


def tap(page, action):
    """Once. On the board that is a preview."""
    page.touchscreen.tap(*centre(reveal(page, action, lambda chip: chip.tap())))


def open_menu(page, entry):
    page.locator('[data-dialog="menu"]').click()
    page.locator("#menu").get_by_text(entry, exact=True).click()
