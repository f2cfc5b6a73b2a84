"""The app's typesetter, from before its first use to a start without the file host."""

import re

import numpy as np
from playwright.sync_api import expect

import wasserspiele as ws
from tests.support.app import open_app
from tests.support.forms import open_form
from tests.support.printed import pages_of
from tests.support.sites import SUBFOLDER, FileHost
from wasserspiele.games.meeresart.rules.board import shipped
from wasserspiele.kit import make_kit

DAMAGE = """async () => {
    const cache = await caches.open((await caches.keys()).find((name) => name.includes("typesetter")));
    const [address] = await cache.keys();
    await cache.put(address, new Response((await (await cache.match(address)).blob()).slice(0, -1000)));
}"""


def order(page):
    page.get_by_role("button", name="Download the PDF").click()


def downloaded(page):
    with page.expect_download() as saved:
        order(page)
    return pages_of(saved.value.path().read_bytes())


def assert_alike(ours, servers):
    assert [(page.text, page.width, page.height) for page in ours] == [
        (page.text, page.width, page.height) for page in servers
    ]
    for one, other in zip(ours, servers, strict=True):
        assert (np.abs(one.pixels(2) - other.pixels(2)) > 32).mean() < 1e-4


def test_the_typesetter_is_fetched_once_and_then_makes_the_servers_kits_offline(browser, app_folder):
    (file,) = (SUBFOLDER + path.name for path in app_folder.glob("typesetter-*"))
    with FileHost(app_folder) as files, (page := open_app(browser, files.url)).context:
        addresses = set()
        page.context.on("request", lambda request: addresses.add(request.url.removeprefix("blob:")))
        status = open_form(page, "entengruetze").locator("#kit [role=status]")
        files.stop()
        order(page)
        expect(status).to_contain_text("Connect to the internet")
        assert file not in files.asked

        files.start()
        files.held = file
        with page.expect_download() as saved:
            order(page)
            progress = page.shell.get_by_role("progressbar", name="Getting ready to print")
            expect(progress).to_have_attribute("value", re.compile(r"^0\.[45]"))
            files.release()
        expect(progress).to_be_hidden()
        assert_alike(
            pages_of(saved.value.path().read_bytes()), pages_of(make_kit(ws.new_game("entengruetze"), lang="en"))
        )

        files.stop()
        page.shell.reload()
        sea = shipped("lagoon").data() | {"name": "Möwe 海"}
        open_form(page, "meeresart", {"game": "meeresart", "options": {"board": sea}})
        page.get_by_label("Letter").check()
        page.get_by_label("Outlines only").check()
        title, *others = downloaded(page)
        assert "Möwe ?" in title.text
        assert "no font for 1 character" in title.text
        servers = make_kit(ws.new_game("meeresart", board=sea), lang="en", paper="letter", outline=True)
        assert_alike(others, pages_of(servers)[1:])

        page.shell.evaluate(DAMAGE)
        order(page)
        expect(page.locator("#kit [role=status]")).to_contain_text("Connect to the internet")
        assert files.asked.count(file) == 1
        assert [each for each in addresses if not each.startswith(f"http://127.0.0.1:{files.port}/")] == []
