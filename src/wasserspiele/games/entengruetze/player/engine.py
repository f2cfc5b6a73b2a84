"""The kernel, the search and the coach of Entengrütze, as the bots see them."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from wasserspiele.contracts.engine import Engine, Playouts, Rating
from wasserspiele.core.cast import Cast
from wasserspiele.core.errors import InvalidInput
from wasserspiele.games.entengruetze.kernel.codec import pond_of
from wasserspiele.games.entengruetze.kernel.layout import MOST_ACTIONS
from wasserspiele.games.entengruetze.kernel.playouts import play_randomly
from wasserspiele.games.entengruetze.player import thinking
from wasserspiele.games.entengruetze.player.reasons import reason
from wasserspiele.games.entengruetze.rules.position import from_position
from wasserspiele.games.entengruetze.rules.state import PondState
from wasserspiele.games.entengruetze.view.wording import Wording
from wasserspiele.locales import Phrase, Words
from wasserspiele.search.budget import Budget
from wasserspiele.search.rng import generator

SLICE = 10**7
"""Playouts return to Python after so many actions, so that Ctrl-C is heard."""


class PondEngine(Engine[PondState]):
    default_seconds = 0.2

    def warm(self) -> None:
        food = {"red": "b2", "green": "c3", "blue": "d4", "yellow": "e5"}
        for players in (2, 3):
            state = from_position({"game": PondState.game, "options": {"players": players}, "food": food})
            self.rate(state, Budget(nodes=1))

    def choose(self, state: PondState, level: Literal["medium", "strong"], budget: Budget, seed: int) -> str:
        return thinking.hunch(state, seed) if level == "medium" else thinking.best(state, budget, seed)

    def rate(self, state: PondState, budget: Budget) -> list[Rating]:
        return thinking.ratings(state, budget)

    def explain(self, state: PondState, rating: Rating, ratings: Sequence[Rating], cast: Cast, t: Words) -> str:
        return reason(state, rating, ratings[0], Wording(cast, t))

    def values(self, state: PondState) -> tuple[float, ...]:
        return thinking.chances(state)

    def playouts(self, state: PondState, actions: int, seed: int) -> Playouts:
        start, pond, rng, spare = pond_of(state), pond_of(state), generator(seed), np.empty(MOST_ACTIONS, np.int64)
        slices = (min(SLICE, actions - done) for done in range(0, actions, SLICE))
        return Playouts(actions, sum(play_randomly(start, pond, each, rng, spare) for each in slices))

    def solve(self, state: PondState) -> float:
        raise InvalidInput("state", Phrase("only #meeresart can be solved exactly, not Entengrütze"))


ENGINE = PondEngine()
