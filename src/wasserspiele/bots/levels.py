"""Bots by level."""

import json
from random import Random

from wasserspiele.bots.arguments import acting_seat, budget_of, game_of, seed_of
from wasserspiele.bots.kernels import warm_engine
from wasserspiele.contracts.engine import TOP_RUNG, Engine
from wasserspiele.core.errors import InvalidInput
from wasserspiele.core.state import State
from wasserspiele.core.validation import not_one_of

LEVELS = ("easy", "medium", "strong")
"""The three levels that have names, weakest first. `easy` needs no engine, and the other two are rungs."""
LADDER = {f"level{rung}": rung for rung in range(1, TOP_RUNG + 1)}
"""The levels of the ladder, weakest first, each with its rung."""
BOTS = (*LADDER, *LEVELS, "random")
"""All that `bot` takes. `random` is for experiments."""


class Bot:
    """A player for any seat of any game. It sees only the state, and so no coming roll."""

    def __init__(
        self, level: str, *, seconds: float | None = None, nodes: int | None = None, seed: int | None = None
    ) -> None:
        if not isinstance(level, str) or level not in BOTS:
            raise InvalidInput("level", not_one_of(level, BOTS))
        self.level = level
        self._budget = budget_of(seconds, nodes)
        self._seed = seed_of(seed)
        self._rng = Random(self._seed)

    def choose(self, state: State) -> str:
        """One of the state's legal actions. Raises `ValueError` unless a seat acts."""
        acting_seat(state)
        if self.level not in ("easy", "random"):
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
        rungs = LADDER | {"medium": engine.medium_rung, "strong": TOP_RUNG}
        return self._ask(engine, state, rungs[self.level], rng.getrandbits(62))

    def _ask(self, engine: Engine[State], state: State, rung: int, seed: int) -> str:
        return engine.choose(state, rung, self._budget, seed)

    def _rng_for(self, state: State) -> Random:
        """With a budget in nodes a move depends on seed and position alone, whatever the bot was asked before."""
        if self._budget is None or self._budget.nodes is None:
            return self._rng
        return Random(json.dumps([self._seed, state.position()], sort_keys=True))

    def __repr__(self) -> str:
        return f"<Bot {self.level}>"


class TableBot(Bot):
    """A bot at a table, whose people have waited for so many rolls."""

    def __init__(self, level: str, seed: int, rolls_waited: int) -> None:
        super().__init__(level, seed=seed)
        self._rolls_waited = rolls_waited

    def _ask(self, engine: Engine[State], state: State, rung: int, seed: int) -> str:
        return engine.choose_in_company(state, rung, seed, self._rolls_waited)


def bot(level: str, *, seconds: float | None = None, nodes: int | None = None, seed: int | None = None) -> Bot:
    """A bot of a level from `level1` to `level8`, or `easy`, `medium`, `strong` (which is `level8`) or `random`.

    `seconds` bounds the time for a move, compilation aside. With `nodes` instead, the same seed and position always
    give the same move. With neither, `strong` takes its game's usual time. The lower levels never look further
    than their own limit.
    """
    return Bot(level, seconds=seconds, nodes=nodes, seed=seed)
