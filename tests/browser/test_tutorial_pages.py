import re

import pytest
from playwright.sync_api import expect

from tests.support.browsers import PHONE, barriers, scrolls_sideways, small_buttons
from tests.support.playing import centre, click, settled, tap, visit
from tests.support.servers import wait_for
from wasserspiele.games import GAMES
from wasserspiele.locales import words


@pytest.mark.parametrize(("game", "lang"), [("entengruetze", "de"), ("meeresart", "en")])
@pytest.mark.both_hosts
def test_a_learner_makes_every_move_and_arrives_at_a_real_game(site, device, game, lang):
    page = visit(device(lang=lang, **PHONE), f"/games/{game}/tutorial")
    assert barriers(page) == []
    for lesson in GAMES[game].tutorial(words(lang)):
        expect(page.locator(".teacher")).to_have_text(lesson.task)
        assert not scrolls_sideways(page)
        assert small_buttons(page) == []
        click(page, next(iter(lesson.answers)))
        expect(page.locator(".teacher")).to_have_text(lesson.moral)
        expect(page.locator(".controls .primary")).to_be_in_viewport(ratio=1)
        page.locator(".controls .primary").click()
    page.wait_for_url(f"**/games/{game}")


def test_another_move_gets_a_nudge_and_is_not_played(site, device):
    lesson = GAMES["entengruetze"].tutorial(words("en"))[0]
    page = visit(device(), "/games/entengruetze/tutorial")
    discs = page.locator(".gauge").first.text_content()
    click(page, next(action for action in lesson.state.legal_actions() if action not in lesson.answers))
    expect(page.locator(".teacher")).to_have_text(lesson.nudge)
    assert settled(page) == "deciding"
    assert page.locator(".gauge").first.text_content() == discs


def pointed_at(page):
    """The place of the guide's finger tip on the screen."""
    expect(page.locator(".guide .arm")).to_be_in_viewport(ratio=0.9)
    return page.locator(".guide").evaluate(
        "(guide) => [guide.getBoundingClientRect().x, guide.getBoundingClientRect().y]"
    )


def follow_the_hand(page, press):
    """Do nothing but press where the hand points, until the next page is there. Returns the number of presses."""
    address = page.url
    presses = 1
    while settled(page) == "deciding":
        assert presses <= 3
        place = pointed_at(page)
        before = page.locator(".guide").get_attribute("style")
        press(*place)
        expect(page.locator(".guide")).not_to_have_attribute("style", before)
        presses += 1
    expect(page.locator(".earned svg")).to_be_visible()
    press(*pointed_at(page))
    page.wait_for_url(lambda url: url != address)
    return presses


@pytest.mark.parametrize(("game", "taps"), [("entengruetze", [4, 4, 4]), ("meeresart", [2, 3, 3])])
@pytest.mark.both_hosts
def test_a_child_gets_through_the_first_three_lessons_by_following_the_hand(site, device, game, taps):
    page = visit(device(**PHONE), f"/games/{game}/tutorial")
    for number, expected in enumerate(taps, 1):
        expect(page.locator(".rebus svg")).to_be_in_viewport(ratio=1)
        assert not re.search(r"[^\W\d]", page.locator(".rebus").text_content())
        assert follow_the_hand(page, page.touchscreen.tap) == expected
        assert page.url.endswith(f"?lesson={number + 1}")


@pytest.mark.both_hosts
def test_a_wrong_field_is_crossed_out_and_the_hand_leads_back_to_the_right_one(site, device):
    page = visit(device(**PHONE), "/games/entengruetze/tutorial")
    tap(page, "h6-g6")
    expect(page.locator(".overlay .crossed")).to_be_visible()
    page.locator("[data-confirm]").tap()
    expect(page.locator(".lesson.warn")).to_be_visible()
    assert centre(page.locator(".overlay .crossed"))[0] > pointed_at(page)[0] + 100
    assert follow_the_hand(page, page.touchscreen.tap) == 4


def test_a_wrong_button_is_crossed_out(site, device):
    page = visit(device(), "/games/meeresart/tutorial?lesson=4")
    click(page, "alone")
    expect(page.locator('[data-action="alone"] .crossed')).to_be_visible()
    assert follow_the_hand(page, page.mouse.click) == 2


def test_for_the_keyboard_the_hand_points_at_the_pieces_button_and_it_follows_a_turned_screen(site, device):
    page = visit(device(), "/games/entengruetze/tutorial")
    page.keyboard.press("Tab")
    chip = page.locator(".controls [data-piece]").first
    assert pointed_at(page) == pytest.approx(centre(chip), abs=20)
    chip.press("Enter")
    page.set_viewport_size(PHONE["viewport"])
    field = page.locator('[data-action="a3-b3"]')
    wait_for(lambda: pointed_at(page) == pytest.approx(centre(field), abs=1), "the hand at the field")


def test_the_last_lesson_is_tried_unaided_until_the_learner_hesitates(site, device):
    page = device()
    page.clock.install()
    page.clock.pause_at("2100-01-01")
    visit(page, "/games/entengruetze/tutorial?lesson=11")
    expect(page.locator(".guide .arm")).to_be_hidden()
    page.clock.run_for(8000)
    assert follow_the_hand(page, page.mouse.click) == 3
