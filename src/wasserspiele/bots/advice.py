"""Hints with their reasons."""

from dataclasses import dataclass

from wasserspiele.bots.arguments import acting_seat, budget_of, game_of
from wasserspiele.bots.kernels import warm_engine
from wasserspiele.core.cast import Cast
from wasserspiele.core.state import State
from wasserspiele.locales import Words, words
from wasserspiele.search.budget import Budget

USUAL_BUDGET = Budget(seconds=1.0)


@dataclass(frozen=True)
class Advice:
    """What the coach thinks of one action."""

    action: str
    value: float
    """The actor's winning chance after it or, for a team, the expected turns left."""
    reason: str
    """A sentence that is true of `line`."""
    line: tuple[str, ...]
    """The play that the search expects, starting with `action`."""


def advise(state: State, *, seconds: float | None = None, nodes: int | None = None, lang: str = "en") -> list[Advice]:
    """Every legal action of the acting seat, best first, after one second's thought unless a budget is given."""
    budget = budget_of(seconds, nodes)
    t = words(lang)
    return advise_at_table(state, game_of(state).default_cast(state.players, t), t, budget or USUAL_BUDGET)


def advise_at_table(state: State, cast: Cast, t: Words, budget: Budget = USUAL_BUDGET) -> list[Advice]:
    """Like `advise`, with the names and looks of a table in the reasons."""
    acting_seat(state)
    engine = warm_engine(state.game)
    ratings = engine.rate(state, budget)
    return [
        Advice(rating.action, rating.value, engine.explain(state, rating, ratings, cast, t), rating.line)
        for rating in ratings
    ]
