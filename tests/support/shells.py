"""Driving the app from outside, as a browser's tabs do: starting it, and starting it again."""

from playwright.sync_api import expect

from tests.support.framed import FramedPage
from tests.support.playing import click, reveal, settled


def opened(shell, address):
    """The page at an address, once Python runs."""
    shell.add_init_script("try { localStorage.speed = 'instant' } catch {}")
    shell.goto(address)
    return started(shell)


def started(shell):
    page = FramedPage(shell)
    assert page.ask("GET", "/manifest-en.json").ok
    return page


def start_duel(page):
    """Two people at one screen. Returns the table's path."""
    entered = {"seats": [{"kind": "human"}] * 2, "answers": {"players": 2}}
    path = page.request.post("/ui/forms/entengruetze/tables", entered).json()["path"]
    page.goto(path)
    settled(page)
    return path


def version(page):
    return page.locator(".stage").get_attribute("data-version")


def offered(page):
    """The actions that the table offers now."""
    path = page.url[page.url.index("/tables/") :]
    return [each["action"] for each in page.request.get(f"/ui{path}/update?since=0").json()["offer"]["choices"]]


def try_move(page):
    action = offered(page)[0]
    expect(reveal(page, action, lambda chip: chip.click()).first).to_be_attached()
    click(page, action)


def move(page):
    """Returns the version that it leads to."""
    before = version(page)
    try_move(page)
    expect(page.locator(".stage")).not_to_have_attribute("data-version", before)
    settled(page)
    return version(page)


def note(page, condition):
    """What the shell or its page says while a condition holds."""
    return page.locator(f'[data-when="{condition}"]:visible')
