"""Print kits to download: a game's own, or one for a board or set-up from an editor."""

from dataclasses import asdict, dataclass
from functools import cache

from wasserspiele.core.errors import InvalidInput
from wasserspiele.core.state import Json, State
from wasserspiele.core.validation import Model, not_one_of, under
from wasserspiele.games import GAMES
from wasserspiele.pages.exchange import Request, Response, route
from wasserspiele.play.services import Queue

_SWITCHES = {"": False, "false": False, "0": False, "off": False, "true": True, "1": True, "on": True}


@dataclass(frozen=True)
class _Edition:
    paper: str
    lang: str
    outline: bool
    large: bool


class _OwnStart(Model):
    start: Json
    looks: list[str] = []
    """Those of the seats, in order."""


@route("GET", "/ui/kits/{game}.pdf")
async def usual_kit(request: Request) -> Response:
    return await request.work(Queue.KITS, _usual, request.game("sheets").name, _edition(request))


@route("POST", "/ui/kits/{game}.pdf")
async def own_kit(request: Request) -> Response:
    return await request.work(Queue.KITS, _own, request.game("sheets").name, request.read(_OwnStart), _edition(request))


def _edition(request: Request) -> _Edition:
    """A form sends a choice that was left open as an empty value."""

    def switch(key: str) -> bool:
        value = request.query.get(key, "").lower()
        if value not in _SWITCHES:
            raise InvalidInput(key, not_one_of(value, ["true", "false"]))
        return _SWITCHES[value]

    paper, lang = request.query.get("paper") or "a4", request.query.get("lang") or request.t.lang
    return _Edition(paper, lang, switch("outline"), switch("large"))


@cache
def _usual(game: str, edition: _Edition) -> Response:
    """There are 16 editions of each game, of less than a megabyte each."""
    return _download(GAMES[game].new({}), [], edition)


def _own(game: str, own: _OwnStart, edition: _Edition) -> Response:
    position = own.start
    with under("start"):
        if position.get("game", game) != game:
            raise InvalidInput("game", not_one_of(position["game"], [game]))
        start = GAMES[game].from_position({**position, "game": game})
    return _download(start, own.looks, edition)


def _download(start: State, looks: list[str], edition: _Edition) -> Response:
    # Typst and the art are loaded with the first download, not with the host.
    from wasserspiele.kit import make_kit

    pdf = make_kit(start, looks=looks, **asdict(edition))
    name = f"{start.game}-{edition.lang}-{edition.paper}" + "-outline" * edition.outline + "-large" * edition.large
    return Response(pdf, "application/pdf", headers={"Content-Disposition": f'attachment; filename="{name}.pdf"'})
