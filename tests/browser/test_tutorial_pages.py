import pytest
from playwright.sync_api import expect

from tests.support.browsers import PHONE, barriers, scrolls_sideways, small_buttons
from tests.support.playing import click, settled, visit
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
