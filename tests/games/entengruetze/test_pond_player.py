from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import count
from statistics import fmean

import numpy as np
import pytest

import wasserspiele as ws
from benchmarks.matches import play
from benchmarks.pond_baselines import Nearest
from tests.support.puddles import HEMMED_IN, pond, random_pond
from wasserspiele.bots import LADDER
from wasserspiele.games.entengruetze.kernel.convert import to_kernel
from wasserspiele.games.entengruetze.player import training
from wasserspiele.games.entengruetze.player.calibration import calibrated, fitted_sharpness
from wasserspiele.games.entengruetze.player.engine import ENGINE
from wasserspiele.games.entengruetze.player.network import as_network, evaluate
from wasserspiele.games.entengruetze.player.search import Search
from wasserspiele.games.entengruetze.player.storage import FILES, shipped_weights
from wasserspiele.games.entengruetze.rules.pond import Field
from wasserspiele.search.budget import Budget
from wasserspiele.search.training import train

OPEN = pond("a3 h6 d1 e8", "a6 h3 e1 d8")


def guess(state, weights=None):
    chances = np.zeros(4)
    evaluate(as_network(shipped_weights(state.players) if weights is None else weights), to_kernel(state), chances)
    return chances[: state.players]


def wins(player, rival, games):
    start = ws.new_game("entengruetze", goal=30)
    return sum(play(start, [player(n), rival(n)][:: -1 if n % 2 else 1], n)[-1].winner == n % 2 for n in range(games))


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("options", [{}, {"driven_eats": False}, {"goal": 200}])
def test_easy_finishes(players, options):
    start = ws.new_game("entengruetze", players=players, **options)
    assert play(start, [ws.bot("easy", seed=1)] * players, 1)[-1].actor is None


def test_easy_plays_with_purpose_but_can_be_beaten_by_walking_to_the_food():
    assert wins(lambda n: ws.bot("easy", seed=n), lambda n: ws.bot("random", seed=n), 10) == 10
    assert wins(Nearest, lambda n: ws.bot("easy", seed=n), 30) >= 10


@pytest.mark.parametrize("level", [*LADDER, "medium", "strong"])
def test_a_win_is_never_overlooked(level):
    state = pond("a2 h6 h1 h8", "a7 h3 c7 h5", markers=[55, 0])
    assert {ws.bot(level, nodes=2000, seed=seed).choose(state) for seed in range(8)} == {"a2-b2"}


def test_a_drive_out_of_turn_serves_the_seat_that_decides_it():
    # Seat 0 steps in as the weaker. On b2 its frog would eat and win.
    state = pond("c3 h6 h1 h8", "a7 b3 a1 d8", markers=[55, 58]).apply("c3-b3")
    assert (state.turn, state.actor) == (0, 1)
    advice = ws.advise(state, nodes=5000)
    assert (advice[-1].action, advice[-1].value) == ("b3>b2", 0)
    assert advice[0].value > 0.5


def test_the_search_does_not_count_on_a_rivals_help():
    state = pond("c3 h6 h1 h8", "a7 b3 a1 d8", markers=[55, 58])
    [step_in] = [each for each in ws.advise(state, nodes=5000) if each.action == "c3-b3"]
    assert step_in.value < 0.5
    assert step_in.line[1].startswith("b3>") and step_in.line[1] != "b3>b2"


def test_food_that_is_not_placed_counts_with_the_mean_over_its_fields():
    # Seat 1 wins with its next step, unless the red food lands beside seat 0's frog, which then wins first.
    state = pond("f4 h6 h1 h8", "a7 a3 a1 d8", food="- g2 b7 g7", markers=[50, 59])
    lucky = [
        any(after.apply(step).winner == 0 for step in after.legal_actions())
        for after in map(state.apply, state.chances())
    ]
    assert sum(lucky) == 4
    assert ENGINE.values(state)[0] == pytest.approx(calibrated(np.array([fmean(lucky), 1 - fmean(lucky)]))[0], abs=0.01)


def test_a_hemmed_in_seat_is_advised_to_pass():
    [advice] = ws.advise(HEMMED_IN, nodes=100)
    assert advice.action == "pass"


def test_the_search_stops_when_its_time_is_up():
    ticks = count()
    ENGINE.choose(OPEN, 8, Budget(seconds=0.2, clock=lambda: next(ticks) / 100), 1)
    assert next(ticks) == 21


@pytest.mark.parametrize("budget", [{"seconds": 1e300}, {"nodes": 2**62}, {"seconds": 1e-300}])
def test_any_budget_gives_a_move_even_when_the_tree_is_full(budget):
    assert sorted(Search(OPEN, Budget(**budget), most_nodes=3000).ranking()) == sorted(OPEN.legal_actions())


def test_threads_do_not_disturb_each_other():
    states = [random_pond(seed) for seed in range(12)]
    bot = ws.bot("strong", nodes=5000, seed=1)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(bot.choose, states)) == list(map(bot.choose, states))


@pytest.mark.parametrize("seed", range(6))
def test_the_network_sees_no_difference_in_a_mirror(seed):
    def mirrored(fields):
        red, green, blue, yellow = (Field(7 - field.x, field.y) for field in fields)
        return green, red, blue, yellow

    state = random_pond(seed)
    mirror = replace(state, animals=tuple(map(mirrored, state.animals)), food=mirrored(state.food))
    assert guess(mirror) == pytest.approx(guess(state), abs=1e-4)


def test_a_larger_budget_goes_on_with_the_same_search():
    def found(most):
        ticks = count()
        budget = Budget(seconds=10, clock=lambda: next(ticks))
        return Search(OPEN, budget, most_nodes=most).chances.tolist()

    assert found(3000) == found(300_000)


def test_the_sharpness_is_fitted_to_what_happened():
    found = np.array([[0.6, 0.4], [0.2, 0.8]])
    assert fitted_sharpness(found, found) == 1
    assert fitted_sharpness(found, found**1.3 / (found**1.3).sum(axis=1, keepdims=True)) == 1.3


def test_only_a_sure_result_is_shown_as_certain():
    shown = calibrated(np.array([[1.0005, -0.0005, -0.0005], [1 - 1e-6, 1e-6, 1e-6]]))
    assert shown[0].tolist() == [1, 0, 0]
    assert shown[1].min() > 0 and shown[1].max() < 1


def test_a_win_is_sure_only_if_no_reply_wins_at_once():
    # The policy leaves out most replies at first. Each verdict is checked here against all of them.
    def wins_at_once(state, seat):
        if state.actor != seat:
            return state.winner == seat
        return any(wins_at_once(state.apply(action), seat) for action in state.legal_actions())

    checked = 0
    for state in map(random_pond, range(30)):
        if state.players == 2:
            state = replace(state, options=OPEN.options, markers=(0, 0), goals=(2, 2))
            for rating in ENGINE.rate_briefly(state, Budget(nodes=300)):
                after = state.apply(rating.action)
                if rating.value == 1 and after.actor == 1 - state.actor:
                    checked += 1
                    assert not wins_at_once(after, after.actor), (state.position(), rating)
    assert checked


def test_training_from_random_weights_learns_that_a_lead_is_good(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "NODES", 1)
    weights = train(partial(training.Trainer, files=replace(FILES, folder=tmp_path)), "duel", rounds=100, seed=1)
    assert guess(replace(OPEN, markers=(45, 0)), weights)[0] > 0.6
    assert guess(replace(OPEN, markers=(0, 45)), weights)[0] < 0.4
