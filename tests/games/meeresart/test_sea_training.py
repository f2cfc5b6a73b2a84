from tests.support.seas import position
from wasserspiele.games.meeresart.kernel.convert import chart_of, to_kernel
from wasserspiele.games.meeresart.player.network import as_network
from wasserspiele.games.meeresart.player.pars import pars
from wasserspiele.games.meeresart.player.training import Trainer
from wasserspiele.search.training import train


def test_a_few_rounds_are_enough_to_beat_the_easy_bot():
    net = as_network(train(Trainer, "open-sea", rounds=15, seed=1))
    start = position()
    turns = pars(chart_of(start.board), to_kernel(start), net, overdue_after=1000, work=50_000)
    assert turns["strong"] < 0.8 * turns["easy"]
