from dataclasses import replace

import numpy as np
import pytest

import wasserspiele as ws
from tests.support.seas import board, play, position
from wasserspiele.games.meeresart.kernel.convert import chart_of, to_kernel
from wasserspiele.games.meeresart.kernel.layout import MOVE, OPENING, blank, new_seas
from wasserspiele.games.meeresart.player import foresight, totals
from wasserspiele.games.meeresart.player.estimate import PLAN, estimate
from wasserspiele.games.meeresart.player.gradient import add_gradient
from wasserspiele.games.meeresart.player.guide import GUIDE, fill_guide, set_paces, traits
from wasserspiele.games.meeresart.player.learning import SAMPLE, set_targets
from wasserspiele.games.meeresart.player.network import ACTIVATIONS, ROWS, TURNS_PER_UNIT, as_network, evaluate
from wasserspiele.games.meeresart.player.one_ply import new_scratch
from wasserspiele.games.meeresart.player.optimiser import Optimiser
from wasserspiele.games.meeresart.player.pars import par
from wasserspiele.games.meeresart.player.recall import key_of
from wasserspiele.games.meeresart.player.schedules import SCHEDULES
from wasserspiele.games.meeresart.player.storage import shipped_weights
from wasserspiele.games.meeresart.player.training import Trainer, random_weights
from wasserspiele.search.lanes import matrix
from wasserspiele.search.matrices import aligned


def guide_of(state):
    guide = blank(GUIDE)
    guide["chart"] = chart_of(state.board)
    fill_guide(guide, to_kernel(state))
    return guide


def trained(name, rounds, monkeypatch, **schedule):
    monkeypatch.setitem(SCHEDULES, name, replace(SCHEDULES[name], **schedule))
    trainer = Trainer(name, seed=1)
    trainer.weights[:] = random_weights(1, familiar=name == "open-sea")
    for done in range(rounds):
        trainer.round(done, rounds)
    return trainer.weights


def test_a_few_rounds_are_enough_to_beat_the_level_that_plays_as_easy_does(monkeypatch):
    net = as_network(trained("open-sea", 14, monkeypatch, batch=256, work=800, lessons=((0, (1, 0.8)),)))
    start = position()
    guide, sea = guide_of(start), to_kernel(start)
    set_paces(guide, traits(guide, sea), net["paces"])
    assert par(guide, sea, net, 7, work=30_000) < 0.9 * par(guide, sea, net, 2, work=30_000)


@pytest.mark.parametrize("name", SCHEDULES)
def test_a_seed_gives_the_same_weights_however_the_threads_take_turns(name, monkeypatch):
    first, second = (trained(name, 2, monkeypatch, batch=64, work=50) for _ in range(2))
    assert np.array_equal(first, second)
    assert not np.array_equal(first, random_weights(1, familiar=name == "open-sea"))


def test_a_schedule_goes_from_one_lesson_to_the_next():
    schedule = replace(SCHEDULES["open-sea"], lessons=((0, (1, 0.25)), (0.75, (100, 0.5))))
    assert [schedule.lesson(done).item() for done in (0, 0.74, 0.75)] == [(1, 0.25), (1, 0.25), (100, 0.5)]


CLOSE_TOGETHER = {"A1": ("d4", "c4", 1), "A2": ("d6", "c6", 0), "A3": ("d3", "d2", 0), "A4": ("b6", "b5", 0)}


@pytest.mark.parametrize("familiar", [True, False])
@pytest.mark.parametrize(
    "actions",
    ["", "alone", "alone roll:1 A3>d4", "alone roll:1 A3>d4 roll:2+4", "alone roll:1 A3>d4 roll:2+3 A1>c6"],
    ids=["declaration", "roll", "encounter", "both owe", "one owes"],
)
def test_the_gradient_of_each_layer_is_the_slope_of_the_value(actions, familiar):
    state = position(CLOSE_TOGETHER, waiting=["d8"])
    for action in actions.split():
        state = state.apply(action)
    [sea] = seen = new_seas(to_kernel(state), count=1)
    guides = np.array([guide_of(state)], GUIDE)
    guides["chart"]["familiar"] = familiar
    weights, gradient, scratch = random_weights(1), matrix(ROWS), new_scratch(0.0)
    net, found = as_network(weights), as_network(gradient)

    def value():
        return evaluate(guides[0], sea, net, scratch["activations"], scratch["spare"])

    samples = np.zeros(1, SAMPLE)
    samples["value"] = value() - 1
    samples["encounters"] = scratch["activations"]["encounters"]
    add_gradient(guides, seen, samples, np.array([0]), net, found, scratch, aligned(ACTIVATIONS))
    layers = {name: (net[name], found[name]) for name in ("team", "rescuer", "gates", "mix", "bias", "out")}
    if familiar:
        layers |= {name: (net["foresight"][name], found["foresight"][name]) for name in foresight.COPIES}
    for name, (layer, slopes) in layers.items():
        step = 1e-3 * slopes / np.linalg.norm(slopes)
        before = value()
        layer += step
        assert value() - before == pytest.approx(TURNS_PER_UNIT * (step * slopes).sum(), rel=0.05), name
        layer -= step


@pytest.mark.parametrize(
    ("options", "in_36"),
    [
        ({}, [36, 36, 18, 30]),
        ({"launch": 6, "obstacles": "on"}, [30, 31, 6, 25]),
        ({"one_die": True, "obstacles": "hard"}, [30, 30, 12, 24]),
    ],
)
def test_the_odds_of_the_totals_leave_out_obstacles_quarrels_and_rolls_too_low_to_launch(options, in_36):
    odds = totals.odds(to_kernel(position(players=2, options=options)))
    rolls = [totals.ALONE, totals.TOGETHER, totals.LAUNCHING, totals.COOPERATING]
    assert 36 * odds[rolls].sum(axis=1) == pytest.approx(in_36)


def test_the_values_that_a_search_recalls_are_those_that_the_network_gives():
    net, gaps, looked_at = as_network(shipped_weights(familiar=True)), [], 0
    for options in ({"players": 1}, {"players": 4, "obstacles": "on", "lifebuoy": True}):
        start = ws.new_game("meeresart", **options)
        guide, scratch, values = guide_of(start), new_scratch(0.0), {}
        for state in play(start, ws.bot("level7", seed=1).choose, 1):
            for after in map(state.apply, state.chances() if state.dice else state.legal_actions()):
                sea = to_kernel(after)
                if sea["phase"] not in (OPENING, MOVE):
                    value = evaluate(guide, sea, net, scratch["activations"], scratch["spare"])
                    gaps.append(abs(values.setdefault(key_of(sea), value) - value))
        looked_at += len(values)
    assert 1000 < looked_at < 0.8 * len(gaps)
    assert max(gaps) < 0.1


def test_the_optimiser_tells_apart_two_features_that_nearly_always_agree(monkeypatch):
    monkeypatch.setattr("wasserspiele.games.meeresart.player.optimiser.DECAY", 0)
    noise = np.random.default_rng(1)
    inputs = noise.normal(size=(200, 1)) + 0.05 * noise.normal(size=(200, 2))
    wanted = np.array([[1.0], [-1.0]])
    layer, gradient = np.zeros((2, 2, 1), np.float32)
    optimiser = Optimiser([layer], [gradient])
    for done in range(400):
        gradient += inputs.T @ inputs @ (layer - wanted)
        optimiser.step(0.02 * (1 - done / 400))
    assert layer == pytest.approx(wanted, abs=0.02)


def test_a_target_gets_its_share_of_the_surprise_that_follows_and_none_across_a_random_move():
    samples = np.zeros(4, SAMPLE)
    samples["value"] = 9, 8, 7, 10
    samples["next_value"] = 8, 7, 6, 0
    samples["trace"] = 0, 1, 0.5, 1
    set_targets(samples)
    assert samples["value"].tolist() == [9, 10, 9, 10]


@pytest.mark.parametrize(
    "options", [{}, {"obstacles": "hard", "one_die": True}, {"board": board([range(71)], [70]), "obstacles": "on"}]
)
def test_the_rough_estimate_is_exact_for_one_rescuer_and_one_swimmer(options):
    start = position(options={"figures": 1, "swimmers": 1, **options})
    assert estimate(guide_of(start), to_kernel(start), blank(PLAN)) == pytest.approx(ws.solve(start), rel=0.005)


def test_two_rescuers_do_not_both_count_as_fetching_the_farthest_swimmer():
    line = {"board": board([range(101)], [10, 100]), "figures": 2}
    before = position({"A1": ("f99", "f98", 0), "A2": ("f95", "f94", 0)}, options=line)
    after = position({"A1": ("f100", "f99", 1), "A2": ("f95", "f94", 0)}, options=line, waiting=["f10"])
    guide, plan = guide_of(before), blank(PLAN)
    assert estimate(guide, to_kernel(after), plan) < estimate(guide, to_kernel(before), plan)


def test_on_a_long_way_the_estimate_counts_the_turns_of_the_seat_that_has_to_wait():
    line = {"board": board([range(201)], [200]), "figures": 1, "launch": 1}
    alone, pair = (position(players=players, options=line) for players in (1, 2))
    assert 1.6 < estimate(guide_of(pair), to_kernel(pair), blank(PLAN)) / ws.solve(alone) < 2


def test_each_stretch_of_a_long_rescue_lowers_the_estimate():
    line = {"board": board([range(201)], [200]), "figures": 1}
    out = [position({"A1": (f"f{n}", f"f{n - 1}", 0)}, players=2, options=line) for n in range(10, 200, 10)]
    home = [
        position({"A1": (f"f{n}", f"f{n - 1}", 1)}, players=2, options=line, waiting=[]) for n in range(200, 0, -20)
    ]
    guide = guide_of(out[0])
    turns = [estimate(guide, to_kernel(state), blank(PLAN)) for state in out + home]
    assert turns == sorted(turns, reverse=True)
