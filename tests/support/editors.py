"""Hands for the editors' pages. Points are in the picture's own units."""

import json
from itertools import pairwise

from playwright.sync_api import expect

_TO_PIXELS = """([x, y]) => {
    const pixel = new DOMPoint(x, y).matrixTransform(document.querySelector("#picture").getScreenCTM());
    return [pixel.x, pixel.y];
}"""


class Editor:
    def __init__(self, page, game, root=""):
        self.page = page
        page.goto(f"{root}/workshop/{game}")
        self.judged()

    def judged(self):
        """Wait until the verdict is about the current draft."""
        expect(self.page.locator("#editor")).to_have_attribute("aria-busy", "false")

    def click(self, *points):
        for point in points:
            self.page.mouse.click(*self._pixel(point))

    def drag(self, first, *points):
        self.page.mouse.move(*self._pixel(first))
        self.page.mouse.down()
        for point in points:
            self.page.mouse.move(*self._pixel(point), steps=2)
        self.page.mouse.up()

    def tap(self, *points):
        for point in points:
            self.page.touchscreen.tap(*self._pixel(point))

    def swipe(self, start, end):
        """A real finger, which the browser may also take for scrolling."""
        session = self.page.context.new_cdp_session(getattr(self.page, "shell", self.page))
        (x, y), (end_x, end_y) = self._pixel(start), self._pixel(end)
        for step in range(5):
            finger = {"x": x + (end_x - x) * step / 4, "y": y + (end_y - y) * step / 4}
            kind = "touchMove" if step else "touchStart"
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def press(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def open(self, data, name="board.json"):
        self.page.set_input_files("#open-file", {"name": name, "mimeType": "application/json", "buffer": data})

    def load(self, draft):
        self.open(json.dumps(draft).encode())
        expect(self.page.locator("#spoken")).to_contain_text("board.json")
        self.judged()

    def saved(self):
        with self.page.expect_download() as download:
            self.page.click("#save")
        return json.loads(download.value.path().read_bytes())

    def printed(self):
        self.page.click("#print")
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name="PDF").click()
        return download.value.path().read_bytes()

    def marks(self):
        self.judged()
        return self.page.eval_on_selector_all("[data-mark]", "(all) => all.map((each) => each.dataset.mark)")

    def _pixel(self, point):
        return self.page.evaluate(_TO_PIXELS, list(point))


def links(sea):
    return {" ".join(sorted(link)) for path in sea["paths"] for link in pairwise(path)}


def tiles(page, holder="#boards"):
    """The names of a shelf's boards, once all have their pictures."""
    expect(page.locator(holder)).to_have_attribute("aria-busy", "false")
    return page.locator(f"{holder} button:has(.thumb svg) bdi")


def rename(page, name):
    page.fill("#name", name)
    page.press("#name", "Enter")
