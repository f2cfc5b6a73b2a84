import numpy as np
import pytest

import wasserspiele as ws
from tests.support.seas import board, position
from wasserspiele.games.meeresart.kernel.convert import chart_of, to_kernel
from wasserspiele.games.meeresart.kernel.layout import blank, new_seas
from wasserspiele.games.meeresart.player.estimate import PLAN, estimate
from wasserspiele.games.meeresart.player.gradient import add_gradient
from wasserspiele.games.meeresart.player.guide import GUIDE, fill_guide, set_paces, traits
from wasserspiele.games.meeresart.player.learning import SAMPLE, set_targets
from wasserspiele.games.meeresart.player.network import ROWS, TURNS_PER_UNIT, as_network, evaluate
from wasserspiele.games.meeresart.player.one_ply import new_scratch
from wasserspiele.games.meeresart.player.optimiser import Optimiser
from wasserspiele.games.meeresart.player.pars import par
from wasserspiele.games.meeresart.player.training import Trainer, random_weights
from wasserspiele.search.lanes import matrix


def guide_of(state):
    guide = blank(GUIDE)
    guide["chart"] = chart_of(state.board)
    fill_guide(guide, to_kernel(state))
    return guide


def test_a_few_rounds_are_enough_to_beat_the_level_that_plays_as_easy_does():
    trainer = Trainer("open-sea", seed=1)
    trainer.weights[:] = random_weights(1)
    for done in range(12):
        trainer.round(done, 12)
    net = as_network(trainer.weights)
    start = position()
    guide, sea = guide_of(start), to_kernel(start)
    set_paces(guide, traits(guide, sea), net["paces"])
    assert par(guide, sea, net, 7, work=30_000) < 0.9 * par(guide, sea, net, 2, work=30_000)


def test_the_gradient_of_each_layer_is_the_slope_of_the_value():
    state = position({"A1": ("d4", "c4", 1), "A2": ("d6", "c6", 0), "A3": ("d3", "d2", 0)}, waiting=["d8"])
    [sea] = seen = new_seas(to_kernel(state), count=1)
    guides = np.array([guide_of(state)], GUIDE)
    weights, gradient, scratch = random_weights(1), matrix(ROWS), new_scratch(0.0)
    net = as_network(weights)

    def value():
        return evaluate(guides[0], sea, net, scratch["activations"], scratch["spare"])

    samples = np.zeros(1, SAMPLE)
    samples["value"] = value() - 1
    samples["encounters"] = scratch["activations"]["encounters"]
    add_gradient(guides, seen, samples, np.array([0]), net, as_network(gradient), scratch)
    for layer in ("team", "rescuer", "gates", "mix", "bias", "out"):
        slopes = as_network(gradient)[layer]
        step = 1e-3 * slopes / np.linalg.norm(slopes)
        before = value()
        net[layer] += step
        assert value() - before == pytest.approx(TURNS_PER_UNIT * (step * slopes).sum(), rel=0.05), layer
        net[layer] -= step


def test_the_optimiser_tells_apart_two_features_that_nearly_always_agree():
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
