"""The voyage's seas as data, and the sea of each day."""

import json
from datetime import date, timedelta
from itertools import combinations, pairwise
from math import dist

import pytest

from tests.support.servers import SAMPLES
from wasserspiele.games import GAMES
from wasserspiele.locales import words
from wasserspiele.play.logbook.finished import set_up_of
from wasserspiele.play.voyage import goals

GAME = GAMES["meeresart"]
VOYAGE = GAME.voyage
each_leg = pytest.mark.parametrize("leg", VOYAGE.legs, ids=lambda leg: leg.key)


def rules_of(options):
    """What a start for two has that the first sea does not."""
    found = {("launch", options.launch), ("obstacles", options.obstacles)}
    found |= {name for name in ("lifebuoy", "one_die") if getattr(options, name)}
    return found | {"five figures"} if options.figures == 5 else found


def test_the_seas_are_those_that_were_released():
    starts = {leg.key: [set_up_of(VOYAGE.start(leg, players)) for players in GAME.players] for leg in VOYAGE.legs}
    assert list(starts.items()) == list(json.loads((SAMPLES / "voyage-1.json").read_bytes())["set_ups"].items())


def test_twenty_seas_bring_in_every_variant_one_at_a_time():
    known = rules_of(VOYAGE.start(VOYAGE.legs[0], 2).options)
    for leg in VOYAGE.legs:
        rules = rules_of(VOYAGE.start(leg, 2).options)
        assert len(rules - known) <= 1, leg.key
        known |= rules
    assert len({VOYAGE.start(leg, 2).board.fields for leg in VOYAGE.legs}) == 20
    assert known == {
        *(("launch", roll) for roll in (1, 4, 5, 6)),
        *(("obstacles", kind) for kind in ("off", "on", "hard")),
        *("lifebuoy", "one_die", "five figures"),
    }


@each_leg
def test_a_sea_fits_on_its_page_with_fields_as_large_as_pieces_need(leg):
    board = VOYAGE.start(leg, 1).board
    assert min(dist(*two) for two in combinations(board.points.values(), 2)) >= 24
    assert all(15 <= x <= 195 and 15 <= y <= 282 for x, y in board.points.values())


@each_leg
def test_every_team_has_a_start_and_two_goals_on_a_sea(leg):
    for players in GAME.players:
        start = GAME.from_position(json.loads(json.dumps(VOYAGE.start(leg, players).position())))
        second, third = goals(GAME, leg, players)
        assert (start.players, VOYAGE.leg_of(start)) == (players, leg)
        assert start.options.swimmers < third.length < second.length < 100


def test_a_sea_with_other_options_is_no_leg():
    options = VOYAGE.start(VOYAGE.legs[0], 2).position()["options"]
    assert VOYAGE.leg_of(GAME.new(options | {"swimmers": 1})) is None
    assert VOYAGE.leg_of(GAME.new({})) is None


def test_the_logbook_and_the_kit_name_a_sea_in_the_readers_language():
    start, t = VOYAGE.start(VOYAGE.legs[2], 2), words("de")
    assert GAME.chronicle.describe(start, t)[0] == "Der Fisch"
    assert "Der Fisch" in GAME.sheets.kit(start, GAME.looks, t, large=False).edition


def test_each_day_has_another_sea_which_is_no_leg():
    starts = [VOYAGE.start_of_day(date(2027, 1, 1) + timedelta(days)) for days in range(100)]
    assert all(one.board.fields != other.board.fields for one, other in pairwise(starts))
    assert {(start.players, start.options.swimmers, VOYAGE.leg_of(start)) for start in starts} == {(1, 5, None)}
