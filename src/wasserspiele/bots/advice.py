"""Hints with their reasons."""

from dataclasses import dataclass

from wasserspiele.bots.arguments import acting_seat, budget_of, game_of
from wasserspiele.bots.deepening import FOR_A_HINT, Effort, deepening
from wasserspiele.bots.kernels import warm_engine
from wasserspiele.contracts.engine import Rating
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
    """A sentence that is true of `line`, and not of every other action's."""
    line: tuple[str, ...]
    """The play that the search expects, starting with `action`."""


def advise(state: State, *, seconds: float | None = None, nodes: int | None = None, lang: str = "en") -> list[Advice]:
    """Every legal action of the acting seat, best first, after one second's thought unless a budget is given."""
    budget = budget_of(seconds, nodes)
    t = words(lang)
    acting_seat(state)
    ratings = warm_engine(state.game).rate(state, budget or USUAL_BUDGET)
    return _explained(state, ratings, len(ratings), game_of(state).default_cast(state.players, t), t)


def advise_at_table(state: State, cast: Cast, t: Words, most: int = 1, effort: Effort = FOR_A_HINT) -> list[Advice]:
    """The best few actions, by a search that a review repeats, and with a table's names and looks in the reasons."""
    acting_seat(state)
    *_, ratings = deepening(warm_engine(state.game).rate, state, effort)
    return _explained(state, ratings, most, cast, t)


def _explained(state: State, ratings: list[Rating], most: int, cast: Cast, t: Words) -> list[Advice]:
    engine = warm_engine(state.game)
    return [
        Advice(rating.action, rating.value, engine.explain(state, rating, ratings, cast, t), rating.line)
        for rating in ratings[:most]
    ]
