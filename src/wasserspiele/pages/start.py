"""The start page: the games, the visitor's unfinished tables, and a trace of the finished ones."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache

from babel.dates import format_timedelta

from wasserspiele.contracts.form import Form, QuickStart
from wasserspiele.contracts.game import Game
from wasserspiele.core.cast import Cast
from wasserspiele.core.state import Json, State
from wasserspiele.drawing.svg import Svg
from wasserspiele.games import GAMES
from wasserspiele.locales import Words
from wasserspiele.pages.exchange import Request, Response, as_html, route
from wasserspiele.pages.logbook.cards import card_of
from wasserspiele.pages.render import Renderer
from wasserspiele.play.refusals import Refused
from wasserspiele.play.services import Queue
from wasserspiele.play.view import View

MOST_TABLES = 200
SHOWCASES: dict[tuple[str, str], Svg] = {}
"""The games' pictures, by game and language. The app comes with them drawn."""


@dataclass(frozen=True)
class _GameCard:
    game: Game[State]
    form: Form
    picture: Svg


@dataclass(frozen=True)
class _TableCard:
    view: View
    cast: Cast
    news: str
    age: str


@dataclass(frozen=True)
class _Trace:
    wins: dict[str, int] = field(default_factory=dict)
    """By game."""
    last_game: str = ""


@route("GET", "/")
async def start_page(request: Request) -> Response:
    mine = await request.tables.mine(request.who, MOST_TABLES, "running")
    deleted = [
        GAMES[game].title for game in await request.tables.keeper.deletions_for(request.who.device) if game in GAMES
    ]
    now = request.tables.sources.clock()
    return await request.work(Queue.PAGES, _page, mine, deleted, await _trace(request, now), now, request.render)


@route("POST", "/ui/deletions/read")
async def read_deletions(request: Request) -> Response:
    await request.tables.keeper.forget_deletions(request.who.device)
    return Response(b"", "text/plain", 303, {"Location": request.root + "/"})


async def _trace(request: Request, now: float) -> _Trace:
    logbook, t = request.logbook, request.t
    is_complete = False
    with suppress(Refused):  # The logbook's own page tells why it takes no more games.
        is_complete = await logbook.catch_up()
    for place, listing in (await logbook.listings(1)).items():
        if listing.game in GAMES:
            standings = (await logbook.standings()).everyone.by_game if is_complete else {}
            age = _age(int(now - listing.ended_ms / 1000), t)
            wins = {game: standing.wins for game, standing in standings.items()}
            return _Trace(wins, f"{card_of(place, listing, t).result}, {age}")
    return _Trace()


def _page(mine: list[View], deleted: list[str], trace: _Trace, now: float, render: Renderer) -> Response:
    t = render.t
    cards = [_TableCard(view, view.cast(t), _news(view, t), _age(int(now - view.changed), t)) for view in mine]
    page = render(
        "start.html",
        deleted=deleted,
        offers=[_game_card(name, t) for name in GAMES],
        form_input=_form_input,
        running=cards,
        wins=trace.wins,
        last_game=trace.last_game,
    )
    return as_html(page)


def showcase(game: Game[State], t: Words) -> Svg:
    if (game.name, t.lang) not in SHOWCASES:
        state = game.presenter.showcase()
        SHOWCASES[game.name, t.lang] = game.presenter.board(state, game.default_cast(state.players, t), t)
    return SHOWCASES[game.name, t.lang]


@cache
def _game_card(name: str, t: Words) -> _GameCard:
    game = GAMES[name]
    return _GameCard(game, game.form(t), showcase(game, t))


def _form_input(quick: QuickStart) -> Json:
    return {
        "seats": [{"kind": kind} for kind in quick.seats],
        "answers": {**quick.answers, "players": len(quick.seats)},
    }


def _news(view: View, t: Words) -> str:
    names = view.cast(t).names
    if not isinstance(view.actor, int):
        return t("Time to roll")
    if view.my_turn and sum(seat.mine for seat in view.seats) == 1:
        return t("Your turn")
    if view.seats[view.actor].kind == "open":
        return t("Waiting for someone to join")
    return t("It is {name}'s turn", name=names[view.actor])


def _age(seconds: int, t: Words) -> str:
    return t("just now") if seconds < 60 else format_timedelta(-seconds, add_direction=True, locale=t.lang)
