import pytest

import wasserspiele as ws
from tests.support.seas import board, position
from wasserspiele.games.meeresart.kernel.convert import chart_of, to_kernel
from wasserspiele.games.meeresart.kernel.layout import blank
from wasserspiele.games.meeresart.player.estimate import PLAN, estimate
from wasserspiele.games.meeresart.player.guide import GUIDE, fill_guide, set_paces, traits
from wasserspiele.games.meeresart.player.network import as_network
from wasserspiele.games.meeresart.player.pars import par
from wasserspiele.games.meeresart.player.training import Trainer, random_weights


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
