"""Bots by level."""

import json
from random import Random

from wasserspiele.bots.arguments import acting_seat, budget_of, game_of, seed_of
from wasserspiele.bots.kernels import warm_engine
from wasserspiele.core.errors import InvalidInput
from wasserspiele.core.state import State
from wasserspiele.core.validation import not_one_of
from wasserspiele.search.budget import Budget

LEVELS = ("easy", "medium", "strong")
"""The levels to play against, weakest first. `random` exists too, for experiments."""


class Bot:
    """A player for any seat of any game. It sees only the state, and so no coming roll."""

    def __init__(
        self, level: str, *, seconds: float | None = None, nodes: int | None = None, seed: int | None = None
    ) -> None:
        if not isinstance(level, str) or level not in (*LEVELS, "random"):
            raise InvalidInput("level", not_one_of(level, (*LEVELS, "random")))
        self.level = level
        self._budget = budget_of(seconds, nodes)
        self._seed = seed_of(seed)
        self._rng = Random(self._seed)

    def choose(self, state: State) -> str:
        """One of the state's legal actions. Raises `ValueError` unless a seat acts."""
        acting_seat(state)
        if self.level in ("medium", "strong"):
            game_of(state).require("engine")
        actions = state.legal_actions()
        if len(actions) == 1:
            return actions[0]
        rng = self._rng_for(state)
        if self.level == "random":
            return rng.choice(actions)
        if self.level == "easy":
            return game_of(state).easy(state, rng)
        engine = warm_engine(state.game)
        budget = self._budget or Budget(seconds=engine.default_seconds)
        return engine.choose(state, "medium" if self.level == "medium" else "strong", budget, rng.getrandbits(62))

    def _rng_for(self, state: State) -> Random:
        """With a budget in nodes a move depends on seed and position alone, whatever the bot was asked before."""
        if self._budget is None or self._budget.nodes is None:
            return self._rng
        return Random(json.dumps([self._seed, state.position()], sort_keys=True))

    def __repr__(self) -> str:
        return f"<Bot {self.level}>"


def bot(level: str, *, seconds: float | None = None, nodes: int | None = None, seed: int | None = None) -> Bot:
    """A bot of the level `easy`, `medium`, `strong` or `random`.

    `seconds` bounds the time for a move, compilation aside. With `nodes` instead, the same seed and position always
    give the same move. With neither, each game has its own usual time.
    """
    return Bot(level, seconds=seconds, nodes=nodes, seed=seed)
