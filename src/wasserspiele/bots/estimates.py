"""How a game stands, as the graph and the analysis board show it."""

from collections.abc import Mapping

from wasserspiele.bots.characters import character_of
from wasserspiele.bots.kernels import warm_engine
from wasserspiele.contracts.engine import TOP_RUNG
from wasserspiele.core.state import State
from wasserspiele.games import GAMES


def top_par(pars: Mapping[str, float]) -> float | None:
    """That of the level which plays as the coach does."""
    tops = (par for level, par in pars.items() if (each := character_of(level)) and each.number == TOP_RUNG)
    return next(tops, None)


def stretch_to(par: float | None, start: State) -> float:
    """The factor that makes a team's estimates begin at its par, which comes from whole games and so knows better."""
    guessed = estimate(start)[0] if par else 0
    return par / guessed if par and guessed else 1


def estimate(state: State, stretch: float = 1) -> tuple[float, ...]:
    """Each seat's winning chance, or one number: the team's turns left."""
    values = warm_engine(state.game).values(state)
    return (stretch * values[0],) if GAMES[state.game].cooperative else values


def corrected(values: tuple[float, ...], seat: int, found: float) -> tuple[float, ...]:
    """An estimate with the value that a deeper search has found for a seat. Rivals keep their shares of the rest.

    >>> corrected((0.5, 0.25, 0.25), 0, 0.75), corrected((12.0,), 3, 11.5)
    ((0.75, 0.125, 0.125), (11.5,))
    """
    if len(values) == 1:
        return (found,)
    return tuple(
        found if other == seat else (1 - found) * share for other, share in enumerate(_shares_without(values, seat))
    )


def _shares_without(chances: tuple[float, ...], seat: int) -> list[float]:
    """Each seat's chance, given that this one does not win."""
    others = [chance * (other != seat) for other, chance in enumerate(chances)]
    if not any(others):
        others = [float(other != seat) for other in range(len(chances))]
    return [chance / sum(others) for chance in others]
