"""The kernel, the search and the coach of #meeresart, as the bots see them."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from statistics import fmean

from wasserspiele.contracts.engine import TOP_RUNG, Engine, Playouts, Rating
from wasserspiele.core.cast import Cast
from wasserspiele.games.meeresart.kernel.convert import action_text, chart_of, to_kernel
from wasserspiele.games.meeresart.kernel.layout import CHOICES, Chart, Sea, blank, new_seas
from wasserspiele.games.meeresart.kernel.playouts import play_randomly
from wasserspiele.games.meeresart.player import easy, solver
from wasserspiele.games.meeresart.player.levels import NETWORK_SHARE, network_share_now
from wasserspiele.games.meeresart.player.network import Network, as_network
from wasserspiele.games.meeresart.player.one_ply import SCRATCH, judge
from wasserspiele.games.meeresart.player.pars import pars, searched_par
from wasserspiele.games.meeresart.player.reasons import reasons
from wasserspiele.games.meeresart.player.search import Search
from wasserspiele.games.meeresart.player.storage import shipped_weights
from wasserspiele.games.meeresart.rules.options import Options
from wasserspiele.games.meeresart.rules.position import from_position
from wasserspiele.games.meeresart.rules.state import SeaState
from wasserspiele.locales import Words
from wasserspiele.search.budget import Budget, BudgetTracker, playout_slices
from wasserspiele.search.rng import generator

LARGEST_TEAM, LARGEST_TEAM_WITH_LIFEBUOY = 8, 5
"""A larger team could chain encounters for ever on the default board. It gets the general weights, with penalties."""


class SeaEngine(Engine[SeaState]):
    default_seconds = 0.02
    medium_rung = 4

    def warm(self) -> None:
        state = from_position({"game": SeaState.game, "turn": 0})
        shipped_weights(familiar=False)
        self.rate(state, Budget(nodes=100))
        self.choose(state, TOP_RUNG, Budget(nodes=100), 0)
        self.values(state)
        pars(*_kernel_inputs(state), overdue_after=0, work=1)
        searched_par(*_kernel_inputs(state), nodes=1, choices=1)

    def choose(self, state: SeaState, rung: int, budget: Budget | None, seed: int) -> str:
        level = "strong" if rung == TOP_RUNG else "medium"
        budget = budget or Budget(seconds=self.default_seconds)
        tracker = BudgetTracker(budget if level == "strong" else Budget(nodes=1))
        chart, sea, net = _kernel_inputs(state)
        rng = Random(seed)
        overdue = state.turns > _overdue_after(state.options)
        if rng.random() >= network_share_now(chart, sea, NETWORK_SHARE[level], overdue):
            return easy.choose(state, rng)
        return action_text(state, Search(chart, sea, net, tracker, until_clear=True).best())

    def rate(self, state: SeaState, budget: Budget) -> list[Rating]:
        tracker = BudgetTracker(budget)
        _, penalties = _judged(state)
        ratings = []
        for value, numbers in Search(*_kernel_inputs(state), tracker, until_clear=False).lines():
            line = tuple(action_text(state, number) for number in numbers)
            ratings.append(Rating(line[0], max(0.0, value - penalties), line))
        # The search leaves out onward steps that could circle for ever. None of them is ever advised.
        searched = {rating.action for rating in ratings}
        least = ratings[0].value
        for action in state.legal_actions() if state.owed and state.owed[0].steps == 1 else ():
            if action not in searched:
                ratings.append(Rating(action, max(least, self.values(state.apply(action))[0]), (action,)))
        return sorted(ratings, key=lambda rating: rating.value)

    def explain(self, state: SeaState, rating: Rating, ratings: Sequence[Rating], cast: Cast, t: Words) -> str:
        return reasons(state, tuple(ratings), t)[rating.action]

    def values(self, state: SeaState) -> tuple[float, ...]:
        if state.opening:
            turns = fmean(self.values(replace(state, opening=None, turn=seat))[0] for seat in state.opening.seats)
        else:
            value, penalties = _judged(state)
            turns = value - penalties
        return (max(0.0, turns),) * state.players

    def playouts(self, state: SeaState, actions: int, seed: int) -> Playouts:
        chart = chart_of(state.board)
        seas = new_seas(to_kernel(state), to_kernel(state), count=2)
        choices = blank(CHOICES)
        rng = generator(seed)
        games = sum(play_randomly(chart, seas, choices, each, rng) for each in playout_slices(actions))
        return Playouts(actions, games)

    def solve(self, state: SeaState) -> float:
        return solver.solve(state)

    def pars(self, start: SeaState) -> dict[str, float]:
        return pars(*_kernel_inputs(start), _overdue_after(start.options))


def _kernel_inputs(state: SeaState) -> tuple[Chart, Sea, Network]:
    """A state as the kernel takes it, with the network for its board."""
    chart = chart_of(state.board)
    largest = LARGEST_TEAM_WITH_LIFEBUOY if state.options.lifebuoy else LARGEST_TEAM
    if chart["familiar"] and len(state.rescuers) > largest:
        chart = chart_of(state.board, as_unknown=True)
    return chart, to_kernel(state), as_network(shipped_weights(familiar=bool(chart["familiar"])))


def _judged(state: SeaState) -> tuple[float, float]:
    """The network's value, and how much of it is penalties rather than turns."""
    chart, sea, net = _kernel_inputs(state)
    scratch = blank(SCRATCH)
    judge(chart, new_seas(sea, count=2), net, scratch)
    return float(scratch["value"]), float(scratch["penalties"])


def _overdue_after(options: Options) -> int:
    """More turns than a sound team ever needs. It is well over twice those of one rescuer who fetches everyone."""
    board = options.board
    return 200 + sum(4 + board.depth[spot] for spot in board.spots[: options.swimmers])


ENGINE = SeaEngine()
