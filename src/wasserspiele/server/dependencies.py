"""What a route or a socket asks for by annotating a parameter. `language.ViewerWords` is one more."""

from typing import Annotated, cast

from fastapi import Depends
from starlette.requests import HTTPConnection

from wasserspiele.contracts.game import Game
from wasserspiele.core.state import State
from wasserspiele.games import GAMES
from wasserspiele.play.refusals import Refused
from wasserspiele.play.visitors import Visitor
from wasserspiele.server.errors import NoRoute
from wasserspiele.server.lan import Lan
from wasserspiele.server.service import Tables

# All are coroutines, because FastAPI would send a plain function to a thread.


def tables_of(connection: HTTPConnection) -> Tables:
    return cast("Tables", connection.app.state.tables)


async def _tables(connection: HTTPConnection) -> Tables:
    return tables_of(connection)


async def _visitor(connection: HTTPConnection) -> Visitor:
    return cast("Visitor", connection.state.visitor)


async def _lan(connection: HTTPConnection) -> Lan:
    return cast("Lan", connection.app.state.lan)


async def _game(game: str) -> Game[State]:
    if game not in GAMES:
        raise Refused(NoRoute.NOT_FOUND)
    return GAMES[game]


NamedGame = Annotated[Game[State], Depends(_game)]
"""The game of the path's `{game}`."""
Service = Annotated[Tables, Depends(_tables)]
Who = Annotated[Visitor, Depends(_visitor)]
"""Known by the cookie or, under `/api` only, by the bearer token."""
HomeNetwork = Annotated[Lan, Depends(_lan)]
