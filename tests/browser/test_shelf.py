"""The editors' shelves, as people use them."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.boards import BAY, SETUP
from tests.support.browsers import PHONE, barriers, scrolls_sideways, small_buttons, small_print
from tests.support.editors import Editor, rename, tiles
from tests.support.forms import open_form, record_at
from tests.support.servers import SAMPLES

SHELF = json.loads((SAMPLES / "shelf-1.json").read_bytes())
FILL_STORAGE = """() => {
    for (let size = 1 << 22, key = 0; size >= 1; ) {
        try { localStorage.setItem(key++, "x".repeat(size)); } catch { size >>= 1; }
    }
}"""


@pytest.mark.both_hosts
def test_a_board_is_named_copied_deleted_and_brought_back(device):
    editor = Editor(page := device(**PHONE), "entengruetze")
    editor.load(SETUP)
    rename(page, "<b>Oma</b>")
    page.click("#copy-board")
    page.click("#usual")
    expect(tiles(page)).to_have_text(["<b>Oma</b>", "<b>Oma</b> (copy)"])
    tiles(page).first.click()
    page.click("#delete-board")
    expect(tiles(page)).to_have_text(["<b>Oma</b> (copy)"])
    assert editor.saved() != SETUP
    assert (scrolls_sideways(page), small_buttons(page), small_print(page), barriers(page)) == (False, [], [], [])
    page.get_by_role("button", name="Bring it back").click()
    page.reload()
    expect(tiles(page)).to_have_text(["<b>Oma</b>", "<b>Oma</b> (copy)"])
    assert editor.saved() == SETUP


@pytest.mark.both_hosts
def test_the_form_plays_a_board_from_the_shelf_with_the_players_that_were_chosen(device):
    editor = Editor(page := device(), "meeresart")
    editor.load(BAY)
    page.click("#new-board")
    rename(page, "Ole")
    open_form(page, "meeresart").get_by_label("1 player", exact=True).check()
    expect(tiles(page, "#shelf .boards")).to_have_text([BAY["name"], "Ole"])
    expect(page.get_by_role("button", name="Ole")).to_contain_text("not ready")
    page.get_by_role("button", name=BAY["name"]).click()
    expect(page.get_by_role("button", name=BAY["name"])).to_have_attribute("aria-pressed", "true")
    page.click("#begin")
    options = record_at(page)["options"]
    assert (options["board"], options["players"]) == (BAY, 1)


def test_the_first_stored_format_comes_from_a_backup_and_opens(device):
    page = device()
    page.goto("/backup")
    file = {"name": "a.json", "mimeType": "text/plain", "buffer": json.dumps({"backup": 1, "browser": SHELF}).encode()}
    page.get_by_label("Choose a file").set_input_files(file)
    expect(page.locator("#restoring [role=status]")).to_contain_text("shelves: 3")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save as a file").click()
    assert json.loads(download.value.path().read_bytes())["browser"] == SHELF
    editor = Editor(page, "meeresart")
    expect(tiles(page)).to_have_text([BAY["name"], "No. 2"])
    tiles(page).first.click()
    assert editor.saved() == BAY
    assert Editor(page, "entengruetze").saved() == SETUP
    expect(tiles(page)).to_have_text(["Omas Teich"])


def test_two_tabs_keep_their_own_boards_and_a_full_storage_loses_none(device):
    one = Editor(page := device(), "meeresart")
    one.load(BAY)
    other = Editor(tab := page.context.new_page(), "meeresart")
    tab.click("#new-board")
    other.click((105, 100))
    rename(page, "Nordsee")
    for each in (page, tab):
        expect(tiles(each)).to_have_text(["Nordsee", "No. 2"])
    tab.close()

    page.evaluate(FILL_STORAGE)
    for _ in range(4):
        page.click("#copy-board")
    expect(page.locator("#toast")).to_contain_text("cannot keep your draft")
    expect(page.locator("#boards button").last).to_contain_text("not kept")
    page.reload()
    tiles(page).first.click()
    assert one.saved() == BAY | {"name": "Nordsee"}
