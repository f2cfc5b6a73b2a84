"""A request and its response as plain values, and the routes that lead from one to the other."""

from collections.abc import Awaitable, Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal, Protocol, TypeVar
from urllib.parse import urlencode

from pydantic import BaseModel, ConfigDict, TypeAdapter
from pydantic_core import from_json, to_json

from wasserspiele.contracts.game import Game, Part
from wasserspiele.core.errors import InvalidInput, quote
from wasserspiele.core.state import State
from wasserspiele.core.validation import validate
from wasserspiele.games import GAMES
from wasserspiele.locales import Phrase, Words
from wasserspiele.pages.render import App, Renderer
from wasserspiele.play.codes import Codes
from wasserspiele.play.logbook.book import Logbook
from wasserspiele.play.progress import Progress
from wasserspiele.play.refusals import Malformed, Missing, Refused
from wasserspiele.play.services import Queue
from wasserspiele.play.tables import Tables
from wasserspiele.play.view import View
from wasserspiele.play.visitors import Visitor

M = TypeVar("M", bound=BaseModel)
T = TypeVar("T")


class Network(Protocol):
    """How other devices can reach the host that has got a request."""

    @property
    def site(self) -> str:
        """The address of the start page as the visitor reached it, without a final slash."""

    @property
    def is_own_computer(self) -> bool:
        """Whether the visitor sits at the computer that hosts."""

    @property
    def own_devices(self) -> Collection[str]:
        """The devices that are known to be browsers on the computer that hosts."""

    @property
    def home_sites(self) -> list[str]:
        """Like `site`, for devices in the home network, the likeliest first. Empty while that is closed."""

    @property
    def can_close_home(self) -> bool: ...

    def switch_home(self, *, opened: bool) -> None:
        """Open or close the home network."""


@dataclass(frozen=True)
class Request:
    path: str
    """Without the host's root."""
    params: Mapping[str, str]
    """What stands in the path where its route has `{name}`."""
    query: Mapping[str, str]
    body: bytes
    who: Visitor
    t: Words
    root: str
    """What all our addresses start with. Empty if that is only a slash."""
    tables: Tables
    network: Network
    app: App | None = None
    codes: Codes | None = None
    is_for_preview: bool = False
    """Whether a chat app fetches the page, to show a preview of a link."""

    @property
    def table_id(self) -> str:
        return self.params["id"]

    @property
    def render(self) -> Renderer:
        query = urlencode({key: value for key, value in self.query.items() if key != "lang"})
        return Renderer(self.t, self.root, here=self.path + (f"?{query}" if query else ""), app=self.app)

    @property
    def progress(self) -> Progress:
        return self.tables.progress(self.who)

    @property
    def logbook(self) -> Logbook:
        return self.tables.logbook(self.who)

    def game(self, needing: Part | None = None) -> Game[State]:
        """The game that the path names. Without the part that a page needs, there is no such page."""
        game = GAMES.get(self.params["game"])
        if game is None or (needing and not game.has(needing)):
            raise Refused(Missing.NOT_FOUND)
        return game

    def number(self, key: str, default: int | None = None) -> int:
        """A whole number from the query."""
        if key not in self.query and default is None:
            raise InvalidInput(key, Phrase("is missing"))
        text = self.query.get(key, str(default))
        if not (text.isascii() and text.removeprefix("-").isdecimal() and len(text) < 16):
            raise InvalidInput(key, Phrase("must be a whole number, not {value}", value=quote(text)))
        return int(text)

    def json(self) -> Any:
        return parse_json(self.body)

    def read(self, model: type[M]) -> M:
        return validate(model, self.json())

    async def view(self) -> View:
        """Of the table that the path names."""
        return await self.tables.view(self.table_id, self.who, polling="polling" in self.query)

    async def work(self, queue: Queue, function: Callable[..., T], *args: Any) -> T:
        return await self.tables.thinker.work(queue, function, *args)


@dataclass(frozen=True)
class Response:
    body: bytes
    media_type: str
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)


Answer = Callable[[Request], Awaitable[Response]]


@dataclass(frozen=True)
class Route:
    method: Literal["GET", "POST"]
    path: str
    answer: Answer


def route(method: Literal["GET", "POST"], path: str) -> Callable[[Answer], Route]:
    """Turn a function into a route. `routes.py` gathers the routes of all modules."""
    return lambda answer: Route(method, path, answer)


def parse_json(body: bytes) -> Any:
    try:
        return from_json(body, allow_inf_nan=False)
    except ValueError as error:
        raise Refused(Malformed.BAD_JSON, detail=str(error)) from None


def as_html(markup: str, status: int = 200) -> Response:
    return Response(markup.encode(), "text/html; charset=utf-8", status)


def typed_json(data: Any) -> bytes:
    """A dataclass as JSON. Going by its declared types is faster than `as_json`, which looks at each value."""
    return _writer(data.__class__).dump_json(data, warnings=False)


@cache
def _writer(kind: Any) -> TypeAdapter[Any]:
    # Pictures are of a class that pydantic does not know, and it takes settings for a union but not for a dataclass.
    return TypeAdapter(kind | None, config=ConfigDict(arbitrary_types_allowed=True))


def as_json(data: object, status: int = 200) -> Response:
    return Response(to_json(data), "application/json", status)


@dataclass(frozen=True)
class Destination:
    """Where a script is to lead the browser next."""

    path: str
