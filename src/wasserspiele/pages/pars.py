"""Pars take the engine seconds, so each device keeps those that it has asked for."""

from contextlib import suppress

from wasserspiele.bots.estimates import top_par
from wasserspiele.bots.kernels import pars
from wasserspiele.core.state import State
from wasserspiele.games import GAMES
from wasserspiele.pages.exchange import Request
from wasserspiele.play.documents import Document
from wasserspiele.play.logbook.finished import set_up_of
from wasserspiele.play.refusals import Refused

PARS_SECONDS = 40


class Pars(Document):
    """`pars_key` gives its key."""

    kind = "pars"
    is_saved = False

    levels: dict[str, float]


def pars_key(game: str, set_up: str) -> str:
    """Pars that an earlier training gave are not found, since they would not fit the coach's values."""
    return f"{set_up}.{GAMES[game].training_mark}"


async def pars_of(request: Request, start: State) -> dict[str, float]:
    """The mean turns that each level needs."""
    key = pars_key(start.game, set_up_of(start))
    if known := await request.progress.get(Pars, key):
        return known.levels
    levels = await request.tables.thinker.coach(pars, start, deadline=PARS_SECONDS)
    with suppress(Refused):  # They are shown although they cannot be stored.
        await request.progress.add((key, Pars(levels=levels)))
    return levels


async def coach_par(request: Request, start: State) -> float | None:
    """Where a team's graph begins. It is the very number that the table's ending shows."""
    return top_par(await pars_of(request, start)) if GAMES[start.game].cooperative and start.actor is not None else None
