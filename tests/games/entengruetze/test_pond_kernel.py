from collections import Counter
from random import Random

import numpy as np
import pytest

import wasserspiele as ws
from benchmarks.intervals import mean
from tests.support.puddles import HEMMED_IN, pond, random_pond
from wasserspiele.bots import playouts
from wasserspiele.games.entengruetze.kernel import layout, play
from wasserspiele.games.entengruetze.kernel.convert import action_text, to_kernel
from wasserspiele.games.entengruetze.kernel.playouts import play_randomly
from wasserspiele.games.entengruetze.rules.events import Ate, Driven, Passed, Tussled, Won
from wasserspiele.search.rng import generator


def kernel_actions(flat):
    numbers = np.empty(layout.MOST_ACTIONS, np.int64)
    return {action_text(flat, number): number for number in numbers[: play.legal_actions(flat, numbers)].tolist()}


def rare_moments(state, events):
    meals = [event for event in events if isinstance(event, Ate)]
    for event in events:
        if isinstance(event, Passed):
            yield "pass"
        if isinstance(event, Tussled) and event.stronger.seat != state.turn:
            yield "drive out of turn"
        if isinstance(event, Driven) and any(meal.animal == event.animal for meal in meals):
            yield "driven onto food"
        if isinstance(event, Won) and event.seat != state.turn:
            yield "win out of turn"
    if len(meals) == 2:
        yield "two meals"
    if any(state.markers[meal.animal.seat] + meal.worth < 0 for meal in meals):
        yield "marker stops at the start"


def test_every_action_has_the_same_effect_as_in_the_rules():
    seen = Counter()
    for seed, state in enumerate([HEMMED_IN, *map(random_pond, range(150))]):
        rng = Random(seed)
        flat = to_kernel(state)
        for _ in range(12):
            numbers = kernel_actions(flat)
            assert sorted(numbers) == sorted(state.legal_actions()), state
            if state.actor is None:
                break
            assert play.actor(flat) == (play.CHANCE if state.actor == ws.CHANCE else state.actor), state
            followers = []
            for action, number in numbers.items():
                (after, events) = state.advance(action)
                flat_after = flat.copy()
                play.apply(flat_after, number)
                assert flat_after.tolist() == to_kernel(after).tolist(), (state, action)
                seen.update(rare_moments(state, events))
                followers += [(after, flat_after)] * len(events) ** 2
            state, flat = rng.choice(followers)
    assert len(seen) == 6, seen


@pytest.mark.parametrize("seed", range(10))
def test_random_play_makes_only_legal_actions(seed):
    state = HEMMED_IN if seed == 0 else random_pond(seed)
    start = to_kernel(state)
    flat = to_kernel(state)
    rng = generator(seed)
    spare = np.empty(layout.MOST_ACTIONS, np.int64)
    for _ in range(40):
        finished = play_randomly(start, flat, 1, rng, spare)
        [state] = [after for after in map(state.apply, state.legal_actions()) if (to_kernel(after) == flat).all()]
        assert finished == (state.actor is None)
        if finished:
            break


@pytest.mark.parametrize("drive_awaited", [False, True])
def test_random_play_favours_no_action(drive_awaited):
    state = pond("a3 h6 d1 e8", "b3 h3 f1 d8")
    state = state.apply("a3-b3") if drive_awaited else state
    start = to_kernel(state)
    rng = generator(1)
    spare = np.empty(layout.MOST_ACTIONS, np.int64)
    counts = Counter()
    for _ in range(1000 * len(state.legal_actions())):
        flat = start.copy()
        play_randomly(start, flat, 1, rng, spare)
        counts[flat.tobytes()] += 1
    assert len(counts) == len(state.legal_actions())
    assert 870 < min(counts.values()) <= max(counts.values()) < 1130


def test_playouts_last_as_long_as_random_games_by_the_rules():
    start = ws.new_game("entengruetze", players=3, goal=15)
    rng = Random(1)
    lengths = []
    for _ in range(200):
        state = start
        length = 0
        while state.actor is not None:
            state = state.apply(rng.choice(state.legal_actions()))
            length = length + 1
        lengths.append(length)
    result = playouts(start, 10**6, seed=1)
    expected = mean(lengths)
    assert expected.low < result.actions / result.games < expected.high


def test_playouts_follow_their_seed():
    start = ws.new_game("entengruetze")
    games = [playouts(start, 10**6, seed=seed).games for seed in (1, 1, 2)]
    assert games[0] == games[1] != games[2]


def test_a_game_counts_as_finished_with_its_last_action():
    last_step = pond("a3 h6 d1 e8", "a6 h3 f1 c8", goals=[1, 60])
    assert [playouts(last_step, actions, seed=1).games for actions in (0, 1, 7)] == [0, 1, 7]
