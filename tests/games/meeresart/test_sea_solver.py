from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

import wasserspiele as ws
from tests.support.seas import board, position
from wasserspiele.locales import words

pytestmark = pytest.mark.slow


def solo(**options):
    return ws.new_game("meeresart", players=1, figures=1, **options)


def following(state):
    """The states after each action, without the count of turns, and how many actions lead to each."""
    if state.dice < 2:
        return Counter(replace(state.apply(action), turns=0) for action in state.legal_actions())
    # Only the total of two dice counts.
    rolls = {total: state.outcome((total // 2, total - total // 2)) for total in range(2, 13)}
    return {state.apply(roll): 6 - abs(total - 7) for total, roll in rolls.items()}


def by_brute_force(start):
    """Value iteration over every state that the readable rules can reach."""
    states = [start]
    number = {start: 0}
    firsts, targets, ways = [], [], []
    for state in states:
        firsts.append(len(targets))
        for after, count in (following(state) or {state: 1}).items():
            if number.setdefault(after, len(states)) == len(states):
                states.append(after)
            targets.append(number[after])
            ways.append(count / 6**state.dice)
    firsts, targets, ways = map(np.array, (firsts, targets, ways))
    rolls = np.array([state.dice > 0 for state in states])
    declares = np.array([not (state.won or state.owed or state.declared) for state in states])
    # Starting from above keeps circles of onward steps, which cost nothing, from passing for a way out.
    turns = np.array([0.0 if state.won else 100.0 for state in states])
    for _ in range(1000):
        after = turns[targets]
        turns = np.where(rolls, np.add.reduceat(ways * after, firsts), declares + np.minimum.reduceat(after, firsts))
    return dict(zip(states, turns.tolist(), strict=True))


@pytest.mark.parametrize(("options", "turns"), [({}, 67.1344), ({"swimmers": 1}, 9.5203)])
def test_the_default_board_has_its_known_optimum(options, turns):
    assert ws.solve(solo(**options)) == pytest.approx(turns, abs=5e-5)


@pytest.mark.parametrize("options", [{}, {"one_die": True}, {"lifebuoy": True, "one_die": True}])
def test_it_agrees_with_brute_force_in_every_phase(options):
    loop = board([[0, 1, 2, 3, 4, 5, 6, 7, 5], [2, 8]], [5, 6, 7] if options else [6, 8])
    exact = by_brute_force(solo(board=loop, **options))
    assert any(state.owed for state in exact) != options.get("lifebuoy", False)
    some = list(exact)[::3]
    assert [ws.solve(state) for state in some] == pytest.approx([exact[state] for state in some], abs=1e-6)


@pytest.mark.parametrize(
    "options", [{"obstacles": "on"}, {"obstacles": "hard", "one_die": True, "lifebuoy": True}], ids=["on", "lifebuoy"]
)
def test_it_agrees_with_brute_force_among_obstacles(options):
    # The line is deep enough for an obstacle to leave the rescuer short of the boat.
    exact = by_brute_force(solo(board=board([range(10), [7, 10, 8]], [9, 10]), **options))
    assert any(set(state.waiting).isdisjoint({"f9", "f10"}) and len(state.waiting) == 2 for state in exact)
    some = list(exact)[::29]
    assert [ws.solve(state) for state in some] == pytest.approx([exact[state] for state in some], abs=1e-6)


def test_a_game_among_obstacles_is_solved_once_few_people_are_left():
    late = position(options={"figures": 1, "obstacles": "on"}, waiting=["a7"])
    assert ws.solve(late) == pytest.approx(ws.solve(solo(swimmers=1, obstacles="on")))
    assert ws.solve(late) > ws.solve(solo(swimmers=1)) + 1


def test_swimmers_may_wait_where_none_began():
    links = [[0, 1, 2, 3, 4, 5, 6, 7, 8]]
    moved = position(options={"figures": 1, "board": board(links, [2, 3])}, waiting=["f7", "f8"])
    assert ws.solve(moved) == pytest.approx(ws.solve(solo(board=board(links, [7, 8]))))


def test_twelve_spots_are_solved():
    line = [range(15)]
    assert ws.solve(solo(board=board(line, range(3, 15)))) > ws.solve(solo(board=board(line, range(4, 15))))


@pytest.mark.parametrize(
    ("options", "key", "cause"),
    [
        ({"players": 2, "figures": 1}, "options.players", "must be 1"),
        ({"players": 1}, "options.figures", "not 5"),
        (
            {"players": 1, "figures": 1, "obstacles": "hard"},
            "options.obstacles",
            "at most 3 people in the water, not 10",
        ),
        ({"players": 1, "figures": 1, "board": board([range(15)], range(2, 15))}, "options.board", "13 spots"),
    ],
)
def test_all_else_is_refused_with_key_and_cause(options, key, cause):
    with pytest.raises(ValueError, match=f"{key}: .*{cause}") as error:
        ws.solve(ws.new_game("meeresart", **options))
    assert "exakte Lösung" in error.value.worded(words("de"))
