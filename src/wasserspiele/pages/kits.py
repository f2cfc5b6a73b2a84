"""PDFs to download: a game's kit, one for a board or set-up from an editor, and a page for each of several boards."""

import json
from dataclasses import asdict, dataclass
from functools import cache, lru_cache

from pydantic import Field

from wasserspiele.core.errors import InvalidInput
from wasserspiele.core.state import Json, State
from wasserspiele.core.validation import Model, not_one_of, under
from wasserspiele.games import GAMES
from wasserspiele.locales import Words
from wasserspiele.pages import addresses
from wasserspiele.pages.exchange import Request, Response, as_json, route
from wasserspiele.play.services import Queue

# `kit` is imported inside the functions, so that it and the art are loaded on first use and not with the host.

_SWITCHES = {"": False, "false": False, "0": False, "off": False, "true": True, "1": True, "on": True}


@dataclass(frozen=True)
class _Edition:
    paper: str
    lang: str
    outline: bool
    large: bool


@dataclass(frozen=True)
class _Amount:
    parts: tuple[str, ...]
    """Empty for the whole kit."""
    sets: int


class _OwnStart(Model):
    start: Json
    looks: list[str] = []
    """Those of the seats, in order."""


class _NamedStart(Model):
    start: Json
    name: str = Field(max_length=200)


class _Boards(Model):
    boards: list[_NamedStart]


@dataclass(frozen=True)
class PageCount:
    """An order that cannot be printed has a `problem` in place of its `pages`."""

    pages: int | None
    problem: str = ""


@dataclass(frozen=True)
class CodesTarget:
    """Where printed QR codes lead."""

    site: str
    shut_in: bool
    """Whether no other device can reach that."""


@route("GET", "/ui/kits/{game}.pdf")
async def usual_kit(request: Request) -> Response:
    game, edition, amount = request.game("sheets").name, _edition(request), _amount(request)
    if amount == _Amount((), 1):
        return await request.work(Queue.KITS, _usual, game, edition)
    return await request.work(Queue.KITS, _kit, game, _OwnStart(start={}), edition, amount)


@route("POST", "/ui/kits/{game}.pdf")
async def own_kit(request: Request) -> Response:
    arguments = request.game("sheets").name, request.read(_OwnStart), _edition(request), _amount(request)
    return await request.work(Queue.KITS, _kit, *arguments)


@route("POST", "/ui/kits/{game}/pages")
async def page_count(request: Request) -> Response:
    """The app fetches its typesetter for the first job in the kits' queue, so this is done in another."""
    arguments = request.game("sheets").name, request.read(_OwnStart).start, _edition(request).large, _amount(request)
    return as_json(await request.work(Queue.PAGES, _count, *arguments, request.t))


@route("GET", "/ui/kits/{game}/codes")
async def codes_target(request: Request) -> Response:
    site = request.app.address if request.app else addresses.sites(request)[0]
    return as_json(CodesTarget(site, not request.app and addresses.is_shut_in(request)))


@route("POST", "/ui/kits/{game}/boards.pdf")
async def board_pages(request: Request) -> Response:
    arguments = request.game("sheets").name, request.read(_Boards), addresses.link_starts(request)[0], _edition(request)
    return await request.work(Queue.KITS, _board_pages, *arguments)


def _edition(request: Request) -> _Edition:
    """A form sends a choice that was left open as an empty value."""

    def switch(key: str) -> bool:
        value = request.query.get(key, "").lower()
        if value not in _SWITCHES:
            raise InvalidInput(key, not_one_of(value, ["true", "false"]))
        return _SWITCHES[value]

    paper, lang = request.query.get("paper") or "a4", request.query.get("lang") or request.t.lang
    return _Edition(paper, lang, switch("outline"), switch("large"))


def _amount(request: Request) -> _Amount:
    parts = tuple(filter(None, request.query.get("parts", "").split(",")))
    return _Amount(parts, request.number("sets") if request.query.get("sets") else 1)


@cache
def _usual(game: str, edition: _Edition) -> Response:
    """There are 16 editions of each game, of less than a megabyte each."""
    return _kit(game, _OwnStart(start={}), edition, _Amount((), 1))


def _kit(game: str, own: _OwnStart, edition: _Edition, amount: _Amount) -> Response:
    from wasserspiele.kit import make_kit
    from wasserspiele.kit.order import WHOLE

    parts = amount.parts or WHOLE
    pdf = make_kit(_start(game, own.start), looks=own.looks, parts=parts, sets=amount.sets, **asdict(edition))
    name = f"{game}-{edition.lang}-{edition.paper}" + "-outline" * edition.outline + "-large" * edition.large
    name += "".join(f"-{part}" for part in dict.fromkeys(parts)) * (parts != WHOLE)
    return _download(pdf, name + f"-{amount.sets}x" * (amount.sets > 1))


def _count(game: str, position: Json, large: bool, amount: _Amount, t: Words) -> PageCount:
    from wasserspiele.kit.order import WHOLE, Order

    try:
        order = Order(amount.parts or WHOLE, amount.sets)
        return PageCount(order.pages(_pages_of_parts(game, json.dumps(position), large)))
    except InvalidInput as error:
        return PageCount(None, error.worded(t))


@lru_cache(maxsize=8)
def _pages_of_parts(game: str, position: str, large: bool) -> dict[str, int]:
    """Counting draws the kit, and the form asks again for the same start after each tick."""
    from wasserspiele.kit import count_pages

    return count_pages(_start(game, json.loads(position)), large=large)


def _board_pages(game: str, chosen: _Boards, link_start: str, edition: _Edition) -> Response:
    from wasserspiele.kit.boards import NamedStart, make_board_pages

    starts = [NamedStart(_position(game, each.start), each.name) for each in chosen.boards]
    pdf = make_board_pages(
        GAMES[game], starts, link_start, paper=edition.paper, lang=edition.lang, outline=edition.outline
    )
    return _download(pdf, f"{game}-boards")


def _start(game: str, position: Json) -> State:
    with under("start"):
        start: State = GAMES[game].from_position(_position(game, position))
    return start


def _position(game: str, position: Json) -> Json:
    if position.get("game", game) != game:
        raise InvalidInput("game", not_one_of(position["game"], [game]))
    return {**position, "game": game}


def _download(pdf: bytes, name: str) -> Response:
    return Response(pdf, "application/pdf", headers={"Content-Disposition": f'attachment; filename="{name}.pdf"'})
