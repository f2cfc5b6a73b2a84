import pytest
from playwright.sync_api import expect

from tests.support.boards import SETUP
from tests.support.browsers import PHONE, barriers, scrolls_sideways, small_buttons
from tests.support.editors import Editor
from tests.support.printed import pages_of
from wasserspiele.games.entengruetze.art.pond import centre
from wasserspiele.games.entengruetze.rules.pond import FIELDS


def at(name):
    return centre(*FIELDS[name])


@pytest.mark.both_hosts
def test_animals_are_dragged_and_swap_and_uneven_discs_are_explained(device):
    editor = Editor(page := device(), "entengruetze")
    expect(page.locator("#uneven")).to_be_hidden()
    editor.drag(at("a3"), at("a5"))
    editor.drag(at("h6"), at("h3"))
    editor.drag(at("d1"), (-90, 400))
    expect(page.locator("#seats")).to_contain_text("Blue: 4 + 2 + 0 + 7 = 13")
    expect(page.locator("#uneven")).to_be_visible()
    page.get_by_role("radio", name="3").check()
    assert editor.marks() == ["a5"]
    editor.drag(at("a5"), at("b5"))
    page.get_by_role("radio", name="2").check()
    page.get_by_role("radio", name="3").check()
    assert "b5" in editor.saved()["animals"][2].values()
    page.click("#undo", click_count=4)
    page.reload()
    editor.judged()
    assert editor.saved()["animals"] == [
        {"red": "a5", "green": "h3", "blue": "d1", "yellow": "e8"},
        {"red": "a6", "green": "h6", "blue": "e1", "yellow": "d8"},
    ]


@pytest.mark.both_hosts
def test_animals_are_moved_by_finger_and_by_keyboard(device):
    editor = Editor(page := device(lang="de", **PHONE), "entengruetze")
    editor.tap(at("d1"), at("d4"))
    editor.swipe(at("a3"), at("c5"))
    editor.press("n Enter ArrowLeft ArrowUp Enter")
    expect(page.locator("#spoken")).to_have_text("6/6: grüner Frosch")
    editor.judged()
    assert (scrolls_sideways(page), small_buttons(page), barriers(page)) == (False, [], [])
    assert editor.saved()["animals"][0] == {"red": "c5", "green": "g7", "blue": "d4", "yellow": "e8"}


def test_an_opened_set_up_keeps_its_options_and_is_printed(device):
    editor = Editor(page := device(), "entengruetze")
    editor.load(SETUP)
    page.get_by_role("radio", name="3").check()
    assert editor.saved()["options"] == SETUP["options"] | {"players": 3, "goal": [40, 60, 60]}
    assert "not every disc starts at 14" in " ".join(pages_of(editor.printed())[0].text.lower().split())
    assert barriers(page) == []
