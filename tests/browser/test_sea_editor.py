import io
import json

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.boards import BAY, ocean
from tests.support.browsers import PHONE, barriers, scrolls_sideways, small_buttons
from tests.support.editors import Editor, links
from tests.support.printed import pages_of

A, B, C, D = (105, 100), (160, 150), (105, 200), (50, 150)


def place_of(sea, name):
    return next(pytest.approx((each["x"], each["y"]), abs=2) for each in sea["fields"] if each["id"] == name)


def lay_photo(page):
    photo = io.BytesIO()
    Image.effect_noise((400, 300), 60).save(photo, "PNG")
    page.set_input_files("#photo-file", {"name": "board.png", "mimeType": "image/png", "buffer": photo.getvalue()})
    expect(page.locator("#width")).to_have_value("297")


def on_photo(page, field):
    """Where a field lies, in the photo's own units."""
    script = """(field) => {
        const toPhoto = document.querySelector("image.photo").getScreenCTM().inverse();
        const { x, y } = new DOMPoint().matrixTransform(toPhoto.multiply(field.getScreenCTM()));
        return [x, y];
    }"""
    return page.locator(f"[data-field={field}]").evaluate(script)


@pytest.mark.both_hosts
def test_a_sea_is_drawn_with_the_mouse_and_its_faults_show_on_it(device):
    editor = Editor(page := device(), "meeresart")
    editor.click(A, B, (30, 270))
    editor.press("Control+z")
    editor.click(C, C)
    editor.press("2")
    editor.click((40, 250))
    editor.drag((40, 250), D)
    assert editor.marks() == ["f4"]
    expect(page.locator("#remarks")).to_contain_text("1 field is cut off: f4")
    expect(page.locator("#play")).to_be_disabled()

    page.get_by_label("Paths").check()
    editor.drag(C, D, A)
    page.get_by_label("Numbers").check()
    editor.click(B, C, D, B)
    page.get_by_role("radio", name="Erase").check()
    editor.click((132, 175))
    assert editor.marks() == []
    expect(page.locator("#estimate")).to_contain_text("Two players take about")
    sea = editor.saved()
    assert links(sea) == {"boat f1", "f1 f2", "f3 f4", "f1 f4"}
    assert (sea["spots"], place_of(sea, "f4")) == (["f3", "f4"], D)


def test_a_sea_is_drawn_with_a_finger_on_a_small_phone(device):
    editor = Editor(page := device(lang="de", color_scheme="dark", **PHONE), "meeresart")
    expect(page.locator("#hint")).to_be_in_viewport(ratio=1)
    expect(page.locator("[data-field=boat]")).to_be_in_viewport(ratio=1)
    page.locator("#viewport").scroll_into_view_if_needed()
    editor.tap(A, B, B)
    editor.swipe(B, C)
    page.get_by_label("Felder").tap()
    editor.swipe(A, D)
    page.get_by_label("Zahlen").tap()
    editor.tap(C)
    expect(page.locator("#state")).to_have_text("Bereit zum Spielen")
    assert (scrolls_sideways(page), small_buttons(page), barriers(page)) == (False, [], [])
    sea = editor.saved()
    assert links(sea) == {"boat f1", "f1 f2", "f2 f3"}
    assert (sea["spots"], place_of(sea, "f1")) == (["f3"], D)


def test_a_sea_is_drawn_with_the_keyboard_and_each_step_is_spoken(device):
    editor = Editor(page := device(), "meeresart")
    page.focus("#viewport")
    editor.press("Enter " + ("ArrowDown " * 5 + "Enter ") * 3 + "Delete p Shift+ArrowRight 3 Enter")
    expect(page.locator("#spoken")).to_have_text("Field f3, spot 1, linked with Field f2")
    expect(page.locator("path.cursor")).to_be_visible()
    page.fill("#y", "200")
    editor.press("Enter")
    expect(page.locator("#state")).to_have_text("Ready to play")
    assert barriers(page) == []
    sea = editor.saved()
    assert links(sea) == {"boat f1", "f1 f2", "f2 f3"}
    assert (sea["spots"], sea["fields"][-1]) == (["f3"], {"id": "f3", "x": 110, "y": 200})


def test_a_draft_its_undo_and_its_photo_survive_a_reload_and_the_photo_is_sent_nowhere(device):
    editor = Editor(page := device(), "meeresart")
    sent = []
    page.on("request", lambda request: sent.append(len(request.post_data_buffer or b"")))
    lay_photo(page)
    editor.click(A, B)
    page.reload()
    expect(page.locator("#summary")).to_contain_text("2 fields")
    expect(page.locator("image.photo")).to_be_visible()
    page.click("#undo")
    expect(page.locator("#summary")).to_contain_text("1 field,")
    page.click("#redo")
    expect(page.locator("#summary")).to_contain_text("2 fields")
    assert 0 < max(sent) < 500
    page.set_input_files("#photo-file", {"name": "board.heic", "mimeType": "image/heic", "buffer": b"no picture"})
    expect(page.locator("#toast")).to_contain_text("board.heic is no picture")
    expect(page.locator("image.photo")).to_be_visible()


@pytest.mark.both_hosts
def test_a_tracing_stays_on_its_photo_and_undo_covers_all_that_is_done_to_the_photo(device):
    editor = Editor(page := device(), "meeresart")
    lay_photo(page)
    editor.click(A, B)
    editor.judged()
    traced, place = editor.saved(), pytest.approx(on_photo(page, "f2"), abs=1)
    page.click("#photo-turn")
    assert (editor.saved()["size"], on_photo(page, "f2")) == ([210, 297], place)
    page.fill("#width", "400")
    editor.press("Enter")
    editor.judged()
    assert on_photo(page, "f2") == place
    page.click("#photo-remove")
    expect(page.locator("image.photo")).to_be_hidden()
    page.click("#undo")
    expect(page.locator("image.photo")).to_be_visible()
    page.reload()
    editor.judged()
    page.click("#undo", click_count=2)
    assert (editor.saved(), on_photo(page, "f2")) == (traced, place)


def test_a_drag_over_empty_water_is_not_left_to_the_browser_which_would_go_back(device):
    editor = Editor(page := device(**PHONE), "meeresart")
    page.evaluate("addEventListener('pointercancel', () => (document.title = 'taken over'))")
    editor.swipe((20, 90), (190, 90))
    assert editor.saved()["fields"] == []
    assert page.title() != "taken over"


@pytest.mark.both_hosts
def test_a_file_is_opened_and_printed_and_a_faulty_one_costs_no_work(device):
    editor = Editor(page := device(tolerate=("Failed to load resource",)), "meeresart")
    sea = BAY | {"name": "<b>Möwe</b>"}
    editor.open(json.dumps(sea, ensure_ascii=False).encode("cp1252"))
    expect(page.locator("#name")).to_have_value("<b>Möwe</b>")
    editor.open(b'{"<i>feilds": []}', "mine.json")
    expect(page.locator("#toast")).to_contain_text("mine.json: <i>feilds: is not a known key. Did you mean 'fields'?")
    editor.open(b" " * 2_000_000)
    expect(page.locator("#toast")).to_contain_text("larger than the limit of 500 kB")
    assert editor.saved() == sea
    assert "<b>Möwe</b>" in pages_of(editor.printed())[0].text


def test_a_sheet_grows_under_a_sea_that_overhangs_it_and_a_full_board_takes_no_further_field(device):
    editor = Editor(page := device(), "meeresart")
    editor.load(ocean() | {"size": [210, 594]})
    expect(page.locator("[data-field=f13]")).to_be_in_viewport(ratio=1)
    page.fill("#width", "420")
    editor.press("Enter")
    assert editor.marks() == []
    editor.click((400, 585))
    expect(page.locator("#toast")).to_contain_text("at most 250 fields")
    assert editor.saved() == ocean()


def test_without_the_server_drawing_and_saving_go_on_and_the_verdict_catches_up(device):
    editor = Editor(page := device(tolerate=("Failed to load resource",)), "meeresart")
    page.context.set_offline(True)
    editor.click(A, B)
    expect(page.locator("#toast")).to_contain_text("cannot be reached")
    assert links(editor.saved()) == {"boat f1", "f1 f2"}
    page.context.set_offline(False)
    expect(page.locator("#summary")).to_contain_text("2 fields")
    expect(page.locator("#toast")).to_be_empty()
