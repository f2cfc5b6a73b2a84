"""Paper for a class: random seas, counted kits, a page for each sea, and a pencil drawing's photo."""

import pytest
from playwright.sync_api import expect

from tests.support.boards import BAY
from tests.support.browsers import PHONE, barriers, scrolls_sideways, small_buttons
from tests.support.editors import Editor, rename, tiles
from tests.support.photos import drawn_on, photographed
from tests.support.printed import pages_of
from wasserspiele.games.shared import read_link

COLOUR_UNDER = """async ([x, y]) => {
    const image = Object.assign(new Image(), { src: document.querySelector("image.photo").getAttribute("href") });
    await image.decode();
    const pen = Object.assign(document.createElement("canvas"), { width: 210, height: 297 }).getContext("2d");
    pen.drawImage(image, 0, 0, 210, 297);
    return [...pen.getImageData(x, y, 1, 1).data];
}"""


def downloaded(page, form):
    with page.expect_download() as download:
        form.get_by_role("button", name="Download the PDF").click()
    return pages_of(download.value.path().read_bytes())


@pytest.mark.both_hosts
def test_a_random_sea_can_be_undone_and_the_shelf_is_printed_with_a_code_for_each_sea(device):
    editor = Editor(page := device(**PHONE), "meeresart")
    editor.load(BAY)
    page.click("#generate")
    expect(page.locator("#summary")).to_contain_text("18 fields")
    page.click("#undo")
    assert editor.saved() == BAY
    page.click("#redo")
    rename(page, "Mia")
    made = editor.saved()
    page.click("#new-board")
    rename(page, "Ole")
    expect(tiles(page)).to_have_text([BAY["name"], "Mia", "Ole"])

    page.click("#print-boards")
    dialog = page.locator("#board-pages")
    expect(dialog.locator(".page-count")).to_have_text("2 pages")
    expect(dialog.get_by_role("button", name="Ole")).to_contain_text("not ready")
    assert (scrolls_sideways(page), small_buttons(page), barriers(page)) == (False, [], [])
    links = [each.link() for each in downloaded(page, dialog)]
    assert [read_link(link).record.options["board"] for link in links] == [BAY, made]


@pytest.mark.both_hosts
def test_the_count_of_pages_follows_the_parts_and_sets_and_is_what_comes(device):
    page = device()
    page.goto("/games/entengruetze/rules")
    form = page.locator("#kit")
    form.scroll_into_view_if_needed()
    expect(form.locator(".page-count")).to_have_text("9 pages")
    form.get_by_text("Parts and sets").click()
    for part in ("Instructions", "Pieces", "Rules"):
        form.get_by_label(part, exact=True).uncheck()
    form.get_by_label("Number of sets").fill("2")
    expect(form.locator(".page-count")).to_have_text("4 pages")
    assert len(downloaded(page, form)) == 4


def test_a_blank_sea_is_printed_and_its_photo_lies_straight_however_it_was_taken(device):
    Editor(page := device(), "meeresart")
    page.click("#blank")
    expect(page.locator("#kit .page-count")).to_have_text("1 page")
    expect(page.get_by_text("The whole game for the kitchen table")).to_be_hidden()
    assert ["Draw your own sea" in each.text for each in downloaded(page, page.locator("#kit"))] == [True]
    page.keyboard.press("Escape")

    fields = [(30, 90), (180, 120), (70, 260)]
    paper = drawn_on(fields)
    slanted = photographed(paper, [(230, 190), (1010, 120), (1160, 1500), (40, 1440)])
    upside_down = photographed(paper, [(1100, 1450), (130, 1500), (90, 120), (1050, 100)])
    sideways = photographed(paper, [(1450, 160), (1500, 1080), (150, 1050), (190, 130)], (1600, 1200))
    for photo in (slanted, upside_down, sideways):
        page.set_input_files("#photo-file", {"name": "sea.jpg", "mimeType": "image/jpeg", "buffer": photo})
        expect(page.locator("image.photo")).to_be_visible()
        expect(page.locator("#width")).to_have_value("210")
        for red, green, *_ in (page.evaluate(COLOUR_UNDER, point) for point in fields):
            assert red > 2 * green
        page.click("#photo-remove")
        expect(page.locator("image.photo")).to_be_hidden()
