"""Print kits to download: a game's own, or one for a board or set-up from an editor."""

from collections.abc import Callable
from functools import cache, partial
from typing import Annotated, Any

from fastapi import APIRouter, Body, Query
from pydantic import BaseModel, model_validator
from starlette.responses import Response

from wasserspiele.core.errors import InvalidInput
from wasserspiele.core.state import Json, State
from wasserspiele.core.validation import Model, not_one_of, under, validate
from wasserspiele.games import GAMES, from_position
from wasserspiele.pages.jobs import JobQueue
from wasserspiele.play.refusals import NotNow
from wasserspiele.server.dependencies import NamedGame
from wasserspiele.server.language import ViewerWords

router = APIRouter()

_PRESS = JobQueue(NotNow.PRESS_BUSY)


class _Edition(BaseModel, frozen=True):
    paper: str = "a4"
    lang: str | None = None
    outline: bool = False
    large: bool = False

    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: Json) -> Json:
        """A form sends a choice that was left open as an empty value."""
        return {key: value for key, value in given.items() if value != ""}


class _Order(Model):
    start: Json


@router.get("/ui/kits/{game}.pdf")
async def usual_kit(game: NamedGame, edition: Annotated[_Edition, Query()], t: ViewerWords) -> Response:
    return await _download(game.name, edition, t.lang, partial(_usual, game.name))


@router.post("/ui/kits/{game}.pdf")
async def own_kit(
    game: NamedGame, edition: Annotated[_Edition, Query()], order: Annotated[Any, Body()], t: ViewerWords
) -> Response:
    return await _download(game.name, edition, t.lang, partial(_own, game.name, order))


async def _download(game: str, edition: _Edition, viewers: str, make: Callable[[_Edition], bytes]) -> Response:
    edition = edition.model_copy(update={"lang": edition.lang or viewers})
    pdf = await _PRESS.run(partial(make, edition))
    name = f"{game}-{edition.lang}-{edition.paper}" + "-outline" * edition.outline + "-large" * edition.large
    headers = {"Content-Disposition": f'attachment; filename="{name}.pdf"'}
    return Response(pdf, headers=headers, media_type="application/pdf")


@cache
def _usual(game: str, edition: _Edition) -> bytes:
    """There are 16 editions of each game, of less than a megabyte each."""
    return _kit(GAMES[game].new({}), edition)


def _own(game: str, order: object, edition: _Edition) -> bytes:
    position = {"game": game, **validate(_Order, order).start}
    with under("start"):
        if position["game"] != game:
            raise InvalidInput("game", not_one_of(position["game"], [game]))
        start = from_position(position)
    return _kit(start, edition)


def _kit(start: State, edition: _Edition) -> bytes:
    # Typst and the art are loaded with the first download, not with the server.
    from wasserspiele.kit import make_kit

    return make_kit(start, **edition.model_dump())
