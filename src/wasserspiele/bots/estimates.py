"""How a game stands, as the graph and the analysis board show it."""

from wasserspiele.bots.characters import character_of
from wasserspiele.bots.kernels import pars, warm_engine
from wasserspiele.contracts.engine import TOP_RUNG
from wasserspiele.core.state import State
from wasserspiele.games import GAMES


def coach_par(start: State) -> float | None:
    """The mean turns that the top level needs, if the game has pars."""
    tops = (par for level, par in pars(start).items() if (each := character_of(level)) and each.number == TOP_RUNG)
    return next(tops, None)


def stretch_to(par: float | None, start: State) -> float:
    """The factor that makes a team's estimates begin at its par, which comes from whole games and so knows better."""
    guessed = estimate(start)[0] if par else 0
    return par / guessed if par and guessed else 1


def estimate(state: State, stretch: float = 1) -> tuple[float, ...]:
    """Each seat's winning chance, or one number: the team's turns left."""
    values = warm_engine(state.game).values(state)
    return (stretch * values[0],) if GAMES[state.game].cooperative else values
