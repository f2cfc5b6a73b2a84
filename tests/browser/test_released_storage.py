"""What a browser kept for release 1.0 still counts: its cookies, drafts, photo, last set-up and settings."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.support.boards import BAY, SETUP
from tests.support.editors import Editor, tiles
from tests.support.forms import open_form, record_at
from tests.support.servers import SAMPLES, Server

KEPT = json.loads((SAMPLES / "browser-1.0.json").read_bytes())


@pytest.fixture
def page(device, running, tmp_path):
    server = running(Server(tmp_path, db=shutil.copy(SAMPLES / "browser-1.0.sqlite", tmp_path / "tables.sqlite")))
    storage = [{"name": name, "value": value} for name, value in KEPT["localStorage"].items()]
    page = device(server.url, storage_state={"origins": [{"origin": server.url, "localStorage": storage}]})
    page.context.add_cookies(
        [{"name": name, "value": value, "url": server.url} for name, value in KEPT["cookies"].items()]
    )
    return page


def test_the_cookies_still_hold_the_seat_and_the_language(page):
    page.goto("/")
    page.get_by_role("link", name="Du bist dran").click()
    expect(page.locator(".stage")).to_have_attribute("data-state", "deciding")
    expect(page.locator(".seat .name").first).to_have_text("Jörg")
    expect(page.locator("[name=speed][value=instant]")).to_be_checked()
    expect(page.locator("[name=sounds]")).to_be_checked()


def test_the_drafts_open_with_their_undo_and_their_photo(page):
    editor = Editor(page, "meeresart")
    assert editor.saved() == BAY | {"name": "Nordsee"}
    expect(page.locator("image.photo")).to_be_visible()
    page.click("#undo")
    assert editor.saved() == BAY
    assert Editor(page, "entengruetze").saved() == SETUP


def test_the_draft_is_on_the_shelf_and_keeps_its_undo_and_its_photo_while_another_board_is_open(page):
    editor = Editor(page, "meeresart")
    page.click("#new-board")
    editor.click((105, 100))
    page.reload()
    expect(tiles(page)).to_have_text(["Nordsee", "Nr. 2"])
    expect(page.locator("image.photo")).to_be_hidden()
    tiles(page).first.click()
    expect(page.locator("image.photo")).to_be_visible()
    page.click("#undo")
    assert editor.saved() == BAY


def test_the_form_remembers_the_last_set_up(page):
    open_form(page, "entengruetze").locator("#begin").click()
    record = record_at(page)
    assert record["options"]["driven_eats"] is False
    assert record["seats"][0] == {"kind": "human", "name": "Jörg", "look": "stork"}
