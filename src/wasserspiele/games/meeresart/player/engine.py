"""The kernel, the search and the coach of #meeresart, as the bots see them."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from statistics import fmean
from typing import Literal

from wasserspiele.contracts.engine import Engine, Playouts, Rating
from wasserspiele.core.cast import Cast
from wasserspiele.games.meeresart.kernel.convert import action_text, chart_of, sea_of
from wasserspiele.games.meeresart.kernel.layout import CHOICES, Chart, Sea, blank
from wasserspiele.games.meeresart.kernel.play import play_randomly
from wasserspiele.games.meeresart.player import easy, solver
from wasserspiele.games.meeresart.player.levels import INSIGHT, insight_now, patience
from wasserspiele.games.meeresart.player.network import Net, shipped_net
from wasserspiele.games.meeresart.player.pars import pars, searched_par
from wasserspiele.games.meeresart.player.policy import DESK, appraise, new_seas
from wasserspiele.games.meeresart.player.reasons import reason
from wasserspiele.games.meeresart.player.tree import Tree
from wasserspiele.games.meeresart.rules.position import from_position
from wasserspiele.games.meeresart.rules.state import SeaState
from wasserspiele.locales import Words
from wasserspiele.search.budget import Budget, Meter
from wasserspiele.search.rng import generator

SLICE = 10**7
"""Playouts return to Python after so many actions, so that Ctrl-C is heard."""
LARGEST_TEAM, LARGEST_TEAM_WITH_LIFEBUOY = 8, 5
"""On the default board a larger team can chain encounters for ever. It needs the network that learned with tolls."""


class SeaEngine(Engine[SeaState]):
    default_seconds = 0.02

    def warm(self) -> None:
        state = from_position({"game": SeaState.game, "turn": 0})
        shipped_net(familiar=False)
        self.rate(state, Budget(nodes=100))
        self.choose(state, "strong", Budget(nodes=100), 0)
        self.values(state)
        pars(*_compiled(state), patience=0, work=1)
        searched_par(*_compiled(state), nodes=1, choices=1)

    def choose(self, state: SeaState, level: Literal["medium", "strong"], budget: Budget, seed: int) -> str:
        meter = Meter(budget if level == "strong" else Budget(nodes=1))
        (chart, sea, net), rng = _compiled(state), Random(seed)
        if rng.random() >= insight_now(chart, sea, INSIGHT[level], state.turns > patience(state.options)):
            return easy.choose(state, rng)
        return action_text(state, Tree(chart, sea, net, meter, until_clear=True).best())

    def rate(self, state: SeaState, budget: Budget) -> list[Rating]:
        meter, ratings, (_, tolls) = Meter(budget), [], _appraised(state)
        for value, numbers in Tree(*_compiled(state), meter, until_clear=False).lines():
            line = tuple(action_text(state, number) for number in numbers)
            ratings.append(Rating(line[0], max(0.0, value - tolls), line))
        # The search leaves out onward steps that could circle for ever. None of them is ever advised.
        searched, least = {rating.action for rating in ratings}, ratings[0].value
        for action in state.legal_actions() if state.owed and state.owed[0].steps == 1 else ():
            if action not in searched:
                ratings.append(Rating(action, max(least, self.values(state.apply(action))[0]), (action,)))
        return sorted(ratings, key=lambda rating: rating.value)

    def explain(self, state: SeaState, rating: Rating, ratings: Sequence[Rating], cast: Cast, t: Words) -> str:
        return reason(state, rating.line, t)

    def values(self, state: SeaState) -> tuple[float, ...]:
        if state.opening:
            turns = fmean(self.values(replace(state, opening=None, turn=seat))[0] for seat in state.opening.seats)
        else:
            value, tolls = _appraised(state)
            turns = value - tolls
        return (max(0.0, turns),) * state.players

    def playouts(self, state: SeaState, actions: int, seed: int) -> Playouts:
        chart, start, choices, rng = chart_of(state.board), sea_of(state), blank(CHOICES), generator(seed)
        seas, games = new_seas(start, start, count=2), 0
        for done in range(0, actions, SLICE):
            games += play_randomly(chart, seas, choices, min(SLICE, actions - done), rng)
        return Playouts(actions, games)

    def solve(self, state: SeaState) -> float:
        return solver.solve(state)

    def pars(self, start: SeaState) -> dict[str, float]:
        return pars(*_compiled(start), patience(start.options))


def _compiled(state: SeaState) -> tuple[Chart, Sea, Net]:
    """A state as the kernel takes it, with the network for its board."""
    chart = chart_of(state.board)
    largest = LARGEST_TEAM_WITH_LIFEBUOY if state.options.lifebuoy else LARGEST_TEAM
    if chart["familiar"] and len(state.rescuers) > largest:
        chart = chart_of(state.board, as_unknown=True)
    return chart, sea_of(state), shipped_net(familiar=bool(chart["familiar"]))


def _appraised(state: SeaState) -> tuple[float, float]:
    """The network's value, and how much of it is tolls rather than turns."""
    (chart, sea, net), desk = _compiled(state), blank(DESK)
    appraise(chart, new_seas(sea, count=2), net, desk)
    return float(desk["value"]), float(desk["tolls"])


ENGINE = SeaEngine()
