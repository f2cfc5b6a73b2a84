from random import Random

import pytest

from tests.support.seas import board, last, play, position, random_game, whirlpool
from wasserspiele.games import new_game
from wasserspiele.games.meeresart.player.easy import choose


def finish(state, seed=0):
    rng = Random(seed)
    return last(play(state, lambda state: choose(state, rng), seed))


def test_it_finishes_on_random_boards_under_random_options():
    assert [seed for seed in range(60) if not finish(random_game(seed), seed).won] == []


@pytest.mark.parametrize(
    "options",
    [
        {"players": 5, "figures": 5, "obstacles": "hard", "launch": 6},
        {"players": 1, "figures": 1, "board": board([[0, 1, 2]], [1]), "obstacles": "on"},
        {"players": 2, "figures": 1, "board": board([range(251)], [250]), "obstacles": "hard", "one_die": True},
    ],
)
def test_it_finishes_on_the_fullest_the_smallest_and_the_deepest_sea(options):
    assert finish(new_game("meeresart", **options)).won


def test_it_leaves_a_ring_of_swimmers():
    rng = Random(1)
    assert any(not state.owed for state in play(whirlpool(), lambda state: choose(state, rng), 1, limit=6))


def test_it_picks_up_a_swimmer_in_reach():
    state = position({"A1": ("d6", "c6", 0)}, waiting=["d8"], declared="alone", total=2)
    assert choose(state, Random(1)) == "A1>d8"


def test_it_brings_people_home_before_it_fetches_more():
    state = position({"A1": ("d2", "d3", 1)}, waiting=["d8"])
    assert choose(state, Random(1)) == "together"
    assert choose(state.apply("together").apply("roll:3+4"), Random(1)) == "A1>boat"


def test_it_stays_aboard_when_enough_rescuers_are_on_their_way():
    state = position({"B1": ("d6", "c6", 0)}, players=2, waiting=["d8"], declared="alone", total=6)
    assert choose(state, Random(1)) == "pass"
