from collections import Counter
from itertools import combinations, pairwise
from random import Random

import pytest

import wasserspiele as ws
from tests.support.seas import board, decisions, play, position, random_game
from wasserspiele.games.meeresart.player import easy
from wasserspiele.games.meeresart.player.engine import ENGINE, SPARE_ROLLS
from wasserspiele.games.meeresart.player.pars import in_order


def is_absurd(state, action):
    """The definition in docs/bots.md, by the readable rules."""
    if action in ("alone", "together"):
        return False
    seekers = sum(not each.aboard and not each.escorts for each in state.rescuers)
    if action == "pass":
        return len(state.legal_actions()) > 1 and seekers < len(state.waiting)
    name, _, end = action.partition(">")
    rescuer = state.rescuer(name)
    if rescuer.aboard and not state.waiting:
        return True
    if state.apply(action).encounter:
        return False
    ends = [each.partition(">")[2] for each in state.legal_actions() if each.startswith(name)]
    goals = []
    if state.waiting and (state.options.lifebuoy or not rescuer.escorts):
        goals.append(state.steps_to_nearest_swimmer)
    if not rescuer.aboard and (rescuer.escorts or seekers > len(state.waiting)):
        goals.append(state.board.depth.get)

    def misses(steps):
        fewest = min(map(steps, ends))
        return steps(end) > fewest and (fewest == 0 or steps(end) >= steps(rescuer.at))

    return all(map(misses, goals))


def test_swimming_past_the_boat_and_away_from_everyone_are_absurd():
    homeward = position({"A1": ("d4", "c4", 1)}, waiting=["d8"], declared="together", total=4)
    assert [each for each in homeward.legal_actions() if not is_absurd(homeward, each)] == ["A1>boat"]
    seeking = position({"A1": ("d6", "c6", 0)}, options={"figures": 1}, waiting=["d9"], declared="alone", total=1)
    assert [each for each in seeking.legal_actions() if not is_absurd(seeking, each)] == ["A1>d7"]


def test_the_lower_six_levels_make_no_absurd_move():
    starts = [ws.new_game("meeresart"), *map(random_game, range(25))]
    states = [state for seed, start in enumerate(starts) for state in decisions(start, seed)[:15]]
    # An onward step is chosen among those that cannot circle, which may leave only a poor one.
    states = [state for state in states if not (state.owed and state.owed[0].way == "onward")]
    assert sum(any(is_absurd(state, each) for each in state.legal_actions()) for state in states) > 100
    for rung in range(1, 7):
        chosen = [(state, ENGINE.choose(state, rung, None, seed)) for seed, state in enumerate(states)]
        assert [(state.position(), action) for state, action in chosen if is_absurd(state, action)] == []


def test_the_second_level_mostly_chooses_as_easy_does():
    rng = Random(1)
    alike = [
        ENGINE.choose(state, 2, None, seed) in {easy.choose(state, rng) for _ in range(40)}
        for seed, state in enumerate(decisions(ws.new_game("meeresart"), 1)[:40])
    ]
    assert sum(alike) >= 34


@pytest.mark.parametrize("options", [{"players": 4}, {"board": "lagoon"}])
def test_each_level_needs_fewer_turns_than_the_one_below(options):
    pars = ENGINE.pars(ws.new_game("meeresart", **options))
    assert len(pars) == 8
    assert all(lower > 1.02 * higher for lower, higher in pairwise(pars.values()))


def test_no_par_is_below_that_of_a_higher_level():
    assert in_order([90.0, None, 55.0, 57.0, 31.0]) == {"level1": 90, "level3": 57, "level4": 57, "level5": 31}


@pytest.mark.parametrize("rung", [6, 8])
def test_a_bot_ends_a_chain_of_encounters_once_people_have_waited_long(rung):
    start = ws.new_game("meeresart", board=board([[0, 1], *combinations(range(1, 20), 2)], range(12, 20)))
    long_wait = start.players + SPARE_ROLLS
    states = play(start, lambda state: ENGINE.choose(state, 7, None, 1), 1)
    meeting = Counter()
    for state in [state for state in states if state.actor in (0, 1) and len(state.legal_actions()) > 2][:20]:
        for waited in (long_wait - 1, long_wait):
            meeting[waited] += bool(state.apply(ENGINE.choose_in_company(state, rung, 1, waited)).encounter)
    assert meeting[long_wait - 1] > 3
    assert meeting[long_wait] == 0
