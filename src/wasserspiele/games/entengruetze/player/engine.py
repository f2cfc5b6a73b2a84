"""The kernel, the search and the coach of Entengrütze, as the bots see them."""

from collections.abc import Callable, Sequence

import numpy as np

from wasserspiele.contracts.engine import TOP_RUNG, Engine, Playouts, Rating
from wasserspiele.core.cast import Cast
from wasserspiele.core.errors import InvalidInput
from wasserspiele.games.entengruetze.kernel.convert import to_kernel
from wasserspiele.games.entengruetze.kernel.layout import MOST_ACTIONS
from wasserspiele.games.entengruetze.kernel.playouts import play_randomly
from wasserspiele.games.entengruetze.player.calibration import calibrated
from wasserspiele.games.entengruetze.player.levels import RUNGS, lower_move, top_move
from wasserspiele.games.entengruetze.player.reasons import reasons
from wasserspiele.games.entengruetze.player.search import Search
from wasserspiele.games.entengruetze.player.storage import set_for
from wasserspiele.games.entengruetze.rules.position import from_position
from wasserspiele.games.entengruetze.rules.state import PondState
from wasserspiele.games.entengruetze.view.wording import Wording
from wasserspiele.locales import Phrase, Words
from wasserspiele.search.budget import Budget, playout_slices
from wasserspiele.search.rng import generator

QUICK_BUDGET = Budget(nodes=500)
COACH_BREADTH = 16.0
"""The coach must rate every action, so its search explores the root this much more than a bot's does."""


class PondEngine(Engine[PondState]):
    default_seconds = 0.2
    medium_rung = 4

    def warm(self) -> None:
        food = {"red": "b2", "green": "c3", "blue": "d4", "yellow": "e5"}
        for players in (2, 3):
            state = from_position({"game": PondState.game, "options": {"players": players}, "food": food})
            self.rate(state, Budget(nodes=1))

    def choose(self, state: PondState, rung: int, budget: Budget | None, seed: int) -> str:
        if rung < TOP_RUNG:
            return lower_move(state, RUNGS[rung], budget, seed)
        return top_move(state, budget or Budget(seconds=self.default_seconds), seed)

    def rate(self, state: PondState, budget: Budget) -> list[Rating]:
        search = Search(state, budget, breadth=COACH_BREADTH)
        return _ratings(state, search, search.line)

    def rate_briefly(self, state: PondState, budget: Budget) -> list[Rating]:
        search = Search(state, budget, breadth=COACH_BREADTH)
        return _ratings(state, search, lambda index: (search.action(index),))

    def explain(self, state: PondState, rating: Rating, ratings: Sequence[Rating], cast: Cast, t: Words) -> str:
        return reasons(state, tuple(ratings), Wording(cast, t))[rating.action]

    def values(self, state: PondState) -> tuple[float, ...]:
        if state.winner is not None:
            return tuple(float(seat == state.winner) for seat in range(state.players))
        chances = calibrated(Search(state, QUICK_BUDGET).root_chances)
        return tuple((chances / chances.sum()).tolist())

    def playouts(self, state: PondState, actions: int, seed: int) -> Playouts:
        start = to_kernel(state)
        pond = start.copy()
        spare = np.empty(MOST_ACTIONS, np.int64)
        rng = generator(seed)
        return Playouts(actions, sum(play_randomly(start, pond, each, rng, spare) for each in playout_slices(actions)))

    def network(self, state: PondState) -> str:
        return set_for(state.players)

    def solve(self, state: PondState) -> float:
        raise InvalidInput("state", Phrase("Entengrütze has too many positions to be solved exactly"))


def _ratings(state: PondState, search: Search, line_of: Callable[[int], tuple[str, ...]]) -> list[Rating]:
    assert isinstance(state.actor, int)
    # With more than two seats, calibrating can change the order of two close actions.
    values = calibrated(search.chances)[:, state.actor].tolist()
    order = np.lexsort((-search.own_chances(), np.negative(values)))
    lines = {index: line_of(index) for index in order.tolist()}
    return [Rating(line[0], values[index], line) for index, line in lines.items()]


ENGINE = PondEngine()
