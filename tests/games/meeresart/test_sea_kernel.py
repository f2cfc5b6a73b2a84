"""The kernel plays along with the readable rules, and is compared with them after every action."""

from collections import Counter
from itertools import combinations
from random import Random

import numpy as np
import pytest

from tests.support.seas import board, position, random_game
from wasserspiele.games import new_game
from wasserspiele.games.meeresart.kernel import layout
from wasserspiele.games.meeresart.kernel.convert import action_text, chart_of, to_kernel
from wasserspiele.games.meeresart.kernel.play import apply, chance_of, dice_act, legal_actions, throw
from wasserspiele.games.meeresart.kernel.playouts import play_randomly
from wasserspiele.games.meeresart.player import easy
from wasserspiele.search.rng import below, generator


def meaning(sea):
    """A record, less the entries that are not in use in its phase."""
    entries = {name: sea[name].tolist() for name in layout.SEA.names}
    entries["waiting"] = sorted(entries["waiting"][: entries["swimmers"]])
    for name in ("debtor", "route", "steps", "partner"):
        entries[name] = entries[name][: entries["debts"]]
    in_use = {
        "together": entries["phase"] in (layout.ROLL, layout.MOVE),
        "total": entries["phase"] == layout.MOVE,
        "contenders": entries["phase"] == layout.OPENING,
        "lowest": entries["tied"],
    }
    return {name: value for name, value in entries.items() if in_use.get(name, True)}


def uncompiled(sea):
    """The record with attributes, as the kernel's inlined helpers read it when Python runs them."""
    return np.array([sea]).view(np.recarray)[0]


def total(roll):
    return sum(map(int, roll.removeprefix("roll:").split("+")))


def play_along(state, seed, actions):
    """Returns the kinds of event that occurred."""
    rng = Random(seed)
    chart = chart_of(state.board)
    sea = to_kernel(state)
    choices = layout.blank(layout.CHOICES)
    seen = Counter()
    for _ in range(actions):
        offered = choices["actions"][: legal_actions(chart, sea, choices)].tolist()
        legal = state.legal_actions()
        if state.dice:
            ways = Counter(map(total, legal))
            assert {roll: round(chance_of(uncompiled(sea), roll) * len(legal), 9) for roll in offered} == ways
            action = rng.choice(legal)
            number = total(action)
        else:
            texts = [action_text(state, each) for each in offered]
            assert sorted(texts) == sorted(legal), state.position()
            if not legal:
                break
            action = rng.choice(legal) if rng.random() < 0.5 else easy.choose(state, rng)
            number = offered[texts.index(action)]
        apply(chart, sea, number)
        before = state
        (state, events) = state.advance(action)
        assert meaning(sea) == meaning(to_kernel(state)), (before.position(), action)
        seen.update(type(event).__name__ for event in events)
        seen.update(move.way.value for move in state.owed[:1])
    return seen


def test_it_agrees_on_random_boards_under_random_options():
    seen = sum((play_along(random_game(seed), seed, 150) for seed in range(100)), Counter())
    rare = ("OpeningTied", "Passed", "Saved", "SetDown", "Quarrelled", "Won", "back", "homeward", "onward")
    assert min(seen[kind] for kind in rare) >= 5


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"players": 5, "figures": 5, "obstacles": "on", "lifebuoy": True},
        {"players": 5, "figures": 5, "launch": 1, "board": board([range(251)], range(26, 251))},
        {"players": 3, "board": board([[0, 1], *combinations(range(1, 15), 2)], range(9, 15))},
        {"players": 3, "board": board([[0, 250, 1], *([0, field, 1] for field in range(2, 250))], [1, 250])},
    ],
    ids=["default", "crowded", "full line", "all linked", "star"],
)
def test_it_agrees_on_the_default_and_on_extreme_seas(options):
    assert play_along(new_game("meeresart", **options), 1, 300)["Moved"] > 10


def test_playouts_are_the_same_games_as_single_actions_would_give():
    for seed in range(12):
        state = random_game(seed, most_fields=8)
        chart = chart_of(state.board)
        start = to_kernel(state)
        choices = layout.blank(layout.CHOICES)
        at_once, one_by_one = np.array([start, start]), np.array([start, start])
        games = play_randomly(chart, at_once, choices, 2000, generator(seed))
        rng = generator(seed)
        assert sum(play_randomly(chart, one_by_one, choices, 1, rng) for _ in range(2000)) == games
        assert meaning(at_once[1]) == meaning(one_by_one[1])


@pytest.mark.filterwarnings("ignore:overflow")
def test_playouts_draw_each_action_from_the_list_of_legal_ones():
    for seed in range(30):
        state = random_game(seed)
        chart = chart_of(state.board)
        choices = layout.blank(layout.CHOICES)
        seas = layout.new_seas(to_kernel(state), count=2)
        seas[1] = seas[0]
        rng, twin = generator(seed), generator(seed)
        for _ in range(200):
            expected = seas.copy()[1]
            if dice_act(uncompiled(expected)):
                apply(chart, expected, int(throw(uncompiled(expected), twin)))
            else:
                apply(chart, expected, int(choices["actions"][below(twin, legal_actions(chart, expected, choices))]))
            if play_randomly(chart, seas, choices, 1, rng):
                assert expected["phase"] == layout.OVER
            else:
                assert seas[1] == expected


def test_random_games_take_as_many_actions_as_under_the_rules():
    start = position(options={"board": board([[0, 1, 2, 3, 1]], [3]), "figures": 2})
    rng = Random(1)
    state = start
    ends = 0
    for _ in range(12_000):
        state = state.apply(rng.choice(state.legal_actions()))
        if state.won:
            state = start
            ends = ends + 1
    seas = np.array([to_kernel(start)] * 2)
    games = play_randomly(chart_of(start.board), seas, layout.blank(layout.CHOICES), 1_200_000, generator(1))
    assert ends > 100
    assert games / 100 == pytest.approx(ends, abs=3 * ends**0.5)


@pytest.mark.filterwarnings("ignore:overflow")
def test_the_dice_are_fair():
    sea = uncompiled(to_kernel(position({"A1": ("d2", "d3", 1)}, waiting=[], declared="together")))
    rng = generator(1)
    rolls = Counter(throw(sea, rng) for _ in range(7200))
    assert all(abs(rolls[roll] - 7200 * chance_of(sea, roll)) < 4 * rolls[roll] ** 0.5 for roll in range(2, 13))
