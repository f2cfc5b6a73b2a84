import json
from random import Random

import pytest

import wasserspiele as ws
from tests.support.matches import PIER
from wasserspiele.games import GAMES
from wasserspiele.games.lengths import estimate, expected_length
from wasserspiele.locales import words

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_stored_runs_are_of_todays_rules_and_cover_all_options(game):
    stored = json.loads(game.tally.forecast.weights.read_bytes())
    assert stored["rules"] == game.rules_version, "Run python -m tools.lengths"
    rng = Random(0)
    assert all(estimate(game.new(game.tally.forecast.sample(rng))) for _ in range(100)), "Run python -m tools.lengths"


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("entengruetze", {"players": 3, "goal": [30, 60, 60]}),
        ("entengruetze", {}),
        ("meeresart", {}),
        ("meeresart", {"board": "lagoon"}),
        ("meeresart", {"board": "lagoon", "obstacles": "on", "launch": 5}),
    ],
)
def test_the_expected_length_is_close_to_that_of_fresh_games(game, options):
    (variant,) = ws.simulate(game, options=options, games=25, seed=2, workers=0)["variants"]
    length = variant["measures"][GAMES[game].tally.length.key]
    assert 0.9 * length["low"] < estimate(ws.new_game(game, **options)) < 1.1 * length["high"]


def test_it_is_told_in_round_numbers_in_both_languages():
    start = ws.new_game("entengruetze")
    rounds = 5 * round(estimate(start) / 5)
    assert expected_length(start, 2, words("en")) == f"About {rounds} rounds, roughly 10 minutes"
    assert (
        expected_length(start, 1, words("de"))
        == f"Etwa {rounds} Runden, grob\N{NO-BREAK SPACE}5\N{NO-BREAK SPACE}Minuten"
    )


def test_nothing_is_promised_where_no_run_can_tell():
    for start in (
        ws.new_game("entengruetze", each_step="marker"),
        ws.new_game("meeresart", board=PIER, figures=1),
        ws.from_position({"game": "entengruetze", "markers": [50, 0]}),
    ):
        assert expected_length(start, 1, words("en")) is None
