import pytest
from playwright.sync_api import expect

from tests.support.browsers import PHONE, barriers, scrolls_sideways, small_buttons, small_print
from tests.support.playing import click, settled, visit
from tests.support.printed import pages_of
from wasserspiele.games import GAMES
from wasserspiele.puzzles.collection import matching


@pytest.mark.both_hosts
def test_a_player_errs_is_shown_why_takes_help_solves_and_goes_on_within_the_theme(site, device):
    game = GAMES["entengruetze"]
    puzzle = matching(game, theme="disc")[0]
    page = device(**PHONE)
    page.add_init_script("localStorage.speed = 'instant'")
    page.goto("/games/entengruetze/puzzles")
    assert (barriers(page), small_buttons(page), scrolls_sideways(page)) == ([], [], False)
    page.get_by_role("link", name="Turn the disc first").click()
    settled(page)
    discs = page.locator(".gauge").first.text_content()
    click(page, next(action for action in puzzle.start(game).actions() if action != puzzle.line[0]))
    expect(page.locator(".prompt")).to_have_text("Not this way.")
    assert (barriers(page), small_buttons(page), small_print(page)) == ([], [], [])
    page.get_by_role("button", name="Try another move").click()
    settled(page)
    assert page.locator(".gauge").first.text_content() == discs
    expect(page.locator(".log li")).to_have_count(0)

    for told in ("turn the disc", "This is the one to move", "The right move"):
        page.get_by_role("button", name="Help me").click()
        expect(page.locator(".caption")).to_contain_text(told)
    page.locator("[data-confirm]").click()
    expect(page.locator(".caption")).to_have_text("Right! Go on.")
    click(page, puzzle.line[2])
    expect(page.locator(".prompt")).to_have_text("Solved!")
    expect(page.get_by_role("link", name="Next puzzle")).to_be_in_viewport(ratio=1)
    assert "theme=disc" in page.get_by_role("link", name="Next puzzle").get_attribute("href")
    page.get_by_role("link", name="Next puzzle").click()
    expect(page.locator(".allowance")).to_have_text("2 steps left")


@pytest.mark.both_hosts
def test_a_worksheet_is_downloaded(device):
    page = device()
    page.goto("/games/entengruetze/puzzles")
    with page.expect_download() as saved:
        page.locator("#worksheet").get_by_role("button").click()
    assert "Entengrütze" in pages_of(saved.value.path().read_bytes())[0].text


def test_a_lost_answer_leaves_the_move_to_be_made_again_and_a_refutation_can_be_broken_off(site, device):
    game = GAMES["meeresart"]
    puzzle = next(each for each in matching(game, theme="order") if each.task["turns"] > 2)
    page = visit(device(tolerate=("Failed to load",)), f"/games/meeresart/puzzles/{puzzle.id}", speed="slow")
    page.route("**/move", lambda route: route.abort(), times=1)
    page.locator('[data-action="together"]').click()
    expect(page.locator(".error")).to_contain_text("cannot be reached")
    page.locator('[data-action="together"]').press("Enter")
    page.get_by_role("button", name="Try another move").click()
    expect(page.locator('[data-action="alone"]')).to_be_visible()
    expect(page.locator(".error")).to_be_empty()
    expect(page.locator(".open-dice .used")).to_have_count(0)
    expect(page.locator(".allowance")).to_have_text(f"Turn 1 of {puzzle.task['turns']}")
