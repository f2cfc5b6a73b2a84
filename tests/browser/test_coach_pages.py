"""The coach in the browser, with a real worker process."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browsers import PHONE, barriers, lose_request, scrolls_sideways, small_buttons
from tests.support.playing import Table, reveal, settled
from tests.support.puddles import pond
from tests.support.servers import Server, client, wait_for
from wasserspiele.core.record import read_record
from wasserspiele.games import GAMES
from wasserspiele.games.replay import states
from wasserspiele.server.guard import COOKIE

FOOD = {"red": "d3", "green": "e7", "blue": "c2", "yellow": "b6"}


@pytest.fixture(scope="module")
def coached(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("coached"), workers=1) as server:
        table = Table(server, "meeresart", ["human"])
        host = client(server.url, cookies={COOKIE: table.token})
        wait_for(lambda: host.post(f"/ui/tables/{table.id}/hint?version=0").is_success, "a warm coach", 280)
        yield server


@pytest.mark.both_hosts
@pytest.mark.parametrize("game", GAMES)
def test_weak_and_strong_levels_make_their_own_moves(coached, device, game):
    table = Table(coached, game, ["human", "level1", "medium", "strong"])
    page = table.seat(device())
    while not movers(table.record) >= {1, 2, 3}:
        table.move(page)
        settled(page)
    # Had a level failed, the record would name `easy` as its substitute.
    assert [seat.get("substitutes") for seat in table.record["seats"]] == [None] * 4


def movers(record):
    """The seats that have made a decision with more than one choice."""
    *before, _ = states(read_record(record))
    return {state.actor for state in before if len(state.legal_actions()) > 1}


@pytest.mark.both_hosts
def test_a_finished_game_is_reviewed_with_a_graph_of_the_chances(coached, device):
    start = {"animals": [{"red": "c3"}, {"red": "b6"}], "food": FOOD | {"yellow": "g2"}, "markers": [57, 0]}
    table = Table(coached, "entengruetze", ["human", "human"], start=start)
    for action in ("c3-b3", "b6-b5", "b3-c3", "b5-b6", "c3-d3"):
        table.act(action)
    page = table.seat(device())
    page.get_by_role("button", name="The result").click()
    page.get_by_role("link", name="Ask the coach").click()
    expect(page.locator(".graph .series").first).to_be_attached()


@pytest.mark.both_hosts
def test_a_team_is_shown_beside_the_bots_pars(coached, device):
    table = Table(coached, "meeresart", ["human"], options={"board": "lagoon", "swimmers": 1})
    while table.view["status"] != "over":
        table.act()
    page = table.seat(device())
    page.get_by_role("button", name="The result").click()
    expect(page.locator(".pars .ours")).to_contain_text(str(table.view["position"]["turns"]))
    expect(page.locator(".pars tr", has_text="level 8")).to_have_count(1)


@pytest.mark.both_hosts
def test_a_hint_shows_its_move_with_a_reason_and_can_be_played(coached, device):
    animals = [
        {"red": "c3", "green": "h6", "blue": "d1", "yellow": "e8"},
        {"red": "a6", "green": "h3", "blue": "e1", "yellow": "d8"},
    ]
    table = Table(
        coached, "entengruetze", ["human", "easy"], start={"animals": animals, "food": FOOD, "markers": [57, 0]}
    )
    page = table.seat(device(lang="de", **PHONE))
    page.get_by_label("Tipp").tap()
    expect(page.locator('.caption[data-tone="advice"]')).to_contain_text(re.compile("gewinn|Sieg", re.IGNORECASE))
    expect(page.locator("[data-confirm]")).to_be_in_viewport(ratio=1)
    page.locator("[data-confirm]").tap()
    assert settled(page) == "over"
    assert table.record["actions"] == ["c3-d3"]


@pytest.mark.both_hosts
def test_hints_are_off_between_people_until_the_host_allows_them(coached, device):
    page = Table(coached, "entengruetze", ["human", "human"]).seat(device())
    expect(page.get_by_label("Hint")).to_be_hidden()
    page.locator('[data-dialog="menu"]').click()
    page.get_by_role("button", name="At this table").click()
    page.get_by_role("button", name="Allow hints").click()
    expect(page.get_by_label("Hint")).to_be_visible()


def test_a_team_sees_its_pars_and_a_review_and_tries_again_from_a_costly_decision(coached, device):
    table = Table(coached, "meeresart", ["human"], options={"board": "lagoon", "swimmers": 2})
    for _ in range(30):
        if legal := table.view["legal_actions"]:
            table.act(legal[-1])
    while table.view["status"] != "over":
        table.act()
    page = table.seat(device())
    page.get_by_role("button", name="The result").click()
    expect(page.locator(".pars table")).to_contain_text("Inky, level 8")
    expect(page.locator(".pars .ours")).to_contain_text(str(table.view["position"]["turns"]))
    assert barriers(page) == []
    reviews = []
    page.route("**/ui/records/review", lambda route: reviews.append(route))
    page.set_viewport_size(PHONE["viewport"])
    page.get_by_role("link", name="Ask the coach").click()
    expect(page.locator(".caption", has_text="going through the game")).to_be_in_viewport(ratio=1)
    expect(page.locator(".stage")).to_have_attribute("data-ply", str(len(table.record["actions"])))
    wait_for(lambda: page.title() and reviews, "the request for a review")[0].continue_()
    page.locator(".moment").last.click()
    expect(page.locator(".moment").last).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".prompt")).to_contain_text("Better:")
    expect(page.locator(".graph .series")).to_have_count(1)
    assert barriers(page) == []
    ply = int(page.locator(".stage").get_attribute("data-ply"))
    assert not scrolls_sideways(page)
    page.get_by_role("button", name="Try again from here").click()
    page.wait_for_url("**/tables/*")
    again = page.request.get(page.url.replace("/tables/", "/api/tables/") + "/record").json()
    assert again["actions"][:ply] == table.record["actions"][:ply]
    assert again["dice"]["imported"] == sum("roll" in action for action in again["actions"][:ply])
    page.go_back()
    expect(page.locator(".moment").last).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".prompt")).to_contain_text("Better:")
    assert len(reviews) == 1


@pytest.mark.both_hosts
def test_moves_and_rolls_are_tried_on_a_phone_and_taken_back_without_changing_the_table(coached, device):
    table = Table(coached, "entengruetze", ["human", "level1"], start=pond("a2 h6 h1 h8", "a7 h3 c7 h5").position())
    page = device(coached.url, tolerate="Failed to load resource", **PHONE)
    page.goto(f"/records?table={table.id}")
    page.locator('.bar [data-tool="try"]').tap()
    expect(page.locator("[data-best]")).to_have_count(3)
    expect(page.locator(".outlook")).to_contain_text("%")
    assert (barriers(page), small_buttons(page), scrolls_sideways(page)) == ([], [], False)
    reveal(page, "a2-b2", lambda chip: chip.tap())
    lose_request(page, "/ui/records/try")
    page.locator('.overlay [data-action="a2-b2"]').press("Enter")
    expect(page.locator(".error")).to_contain_text("cannot be reached")
    reveal(page, "a2-b2", lambda chip: chip.tap())
    page.locator('.overlay [data-action="a2-b2"]').press("Enter")
    page.get_by_role("button", name="Roll the dice").tap()
    expect(page.locator(".prompt")).to_contain_text("Dawdle")
    expect(page.locator("[data-best]")).to_have_count(3)
    page.keyboard.press("1")
    expect(page.locator(".where")).to_have_text("Step 0 + 3")
    for key, expected in (("Backspace", "+ 2"), ("ArrowLeft", "+ 1"), ("ArrowRight", "+ 2")):
        page.keyboard.press(key)
        expect(page.locator(".where")).to_contain_text(expected)
    page.get_by_role("button", name="Back to the game").tap()
    expect(page.locator(".where")).to_have_text("Step 0")
    expect(page.locator(".log li")).to_have_count(0)
    page.get_by_role("button", name="Stop trying moves").tap()
    expect(page.get_by_label("Step of the game")).to_be_visible()
    assert table.view["version"] == 0
