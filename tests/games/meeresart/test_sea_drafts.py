import json
import re
from itertools import count

import pytest

from tests.support.boards import BAY, ocean
from wasserspiele.core.errors import InvalidInput
from wasserspiele.games import from_position, new_game
from wasserspiele.games.meeresart.editor.editor import EDITOR
from wasserspiele.games.meeresart.editor.trial import try_out
from wasserspiele.games.meeresart.rules.board import BOAT, MAX_FIELDS, shipped, shipped_names
from wasserspiele.locales import words

EN = words("en")
LAGOON = shipped("lagoon").data()


def remarks(draft):
    return [(remark.marks, remark.severe) for remark in EDITOR.review(draft, EN).remarks]


@pytest.fixture(autouse=True)
def stopped_clock(monkeypatch):
    """Or else a slow machine would play fewer trial games."""
    monkeypatch.setattr("wasserspiele.games.meeresart.editor.trial.processor_time", lambda: 0)


@pytest.mark.slow
def test_the_game_for_small_children_takes_three_players_at_most_35_turns():
    trial = try_out(new_game("meeresart", players=3, board="lagoon", launch=1), games=200)
    assert trial.games == 200
    assert trial.turns <= 35


def test_the_archipelago_is_large_and_has_dead_ends():
    board = shipped("archipelago")
    assert len(shipped("lagoon").fields) < len(shipped("open-sea").fields) < len(board.fields)
    assert [name for name, links in board.links.items() if len(links) == 1] == ["g3", "h3", "i3"]


@pytest.mark.parametrize("name", shipped_names())
def test_a_shipped_board_draws_no_remark_and_seats_any_number_of_players(name):
    assert remarks(shipped(name).data()) == []
    assert [new_game("meeresart", board=name, players=n).players for n in range(1, 6)] == [1, 2, 3, 4, 5]


def test_the_first_draft_asks_for_a_field():
    review = EDITOR.review(EDITOR.materials(EN)["first"], EN)
    assert review.start is None
    assert ["first field" in remark.text for remark in review.remarks] == [True]


def test_all_faults_are_told_at_once_with_their_places():
    draft = BAY | {"paths": [["a1", "möwe", "3"]], "spots": []}
    assert remarks(draft) == [((BOAT,), True), (("süd-riff",), True), ((), True)]
    assert EDITOR.review(draft, EN).start is None


def test_a_way_through_the_boat_links_nothing():
    assert remarks(BAY | {"paths": [["a1", "boat", "3", "möwe", "süd-riff"]]}) == [(("a1",), True)]


def test_fields_that_overlap_or_leave_the_sheet_are_pointed_out_but_can_be_played():
    first, second, *rest = LAGOON["fields"]
    draft = LAGOON | {"fields": [first | {"x": -5}, rest[0] | {"id": second["id"]}, *rest]}
    assert remarks(draft) == [(("a2", "a3"), False), (("a1",), False)]
    assert from_position(EDITOR.review(draft, EN).start).board.data() == draft


def test_a_boat_under_a_field_is_pointed_out_by_its_name():
    (remark,) = EDITOR.review(LAGOON | {"boat": {"x": 120, "y": 100}}, words("de")).remarks
    assert remark.marks == (BOAT, "a1")
    assert "Boot und a1" in remark.text


def test_one_field_is_a_valid_board_but_too_small_for_a_game():
    draft = BAY | {"fields": BAY["fields"][:1], "paths": [["boat", "a1"]], "spots": ["a1"]}
    assert EDITOR.review(draft, EN).start is None


def test_an_unfinished_draft_can_be_opened_again_but_a_stray_id_is_named():
    draft = BAY | {"paths": [], "spots": []}
    assert EDITOR.open(json.dumps(draft).encode("utf-16"), EN).draft == draft
    with pytest.raises(InvalidInput, match=r"spots\[0\]: 'z' is no field"):
        EDITOR.open(json.dumps(BAY | {"spots": ["z"]}).encode(), EN)


@pytest.mark.slow
def test_the_estimate_is_near_the_mean_of_many_games():
    turns, usual = map(int, re.findall(r"\d+", EDITOR.estimate(LAGOON, EN)))
    assert turns == pytest.approx(try_out(new_game("meeresart", board="lagoon"), games=200).turns, rel=0.2)
    assert usual > 2 * turns


def test_a_game_that_is_cut_off_is_no_result():
    trial = try_out(new_game("meeresart", board=ocean() | {"spots": [f"f{n}" for n in range(50, 250)]}), games=1)
    assert trial.games == 0
    assert trial.turns > 0


def test_a_trial_ends_when_its_time_is_used_up(monkeypatch):
    monkeypatch.setattr("wasserspiele.games.meeresart.editor.trial.processor_time", count(step=10).__next__)
    assert try_out(new_game("meeresart", board="lagoon")).games == 0


@pytest.mark.slow
def test_a_board_at_the_limit_is_judged_and_estimated():
    assert MAX_FIELDS >= 200
    review = EDITOR.review(ocean(), EN)
    assert (review.remarks, review.summary) == ([], "250 fields, 10 numbered spots")
    assert "Two players take about" in EDITOR.estimate(ocean(), EN)
