"""The start page: the games, and the visitor's tables."""

import time
from dataclasses import dataclass
from functools import cache

from babel.dates import format_timedelta
from fastapi import APIRouter, Request
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from wasserspiele.contracts.form import QuickStart
from wasserspiele.contracts.game import Game
from wasserspiele.core.cast import Cast
from wasserspiele.core.state import Json, State
from wasserspiele.drawing.svg import Svg
from wasserspiele.games import GAMES
from wasserspiele.locales import Words
from wasserspiele.pages.render import page
from wasserspiele.play.snapshot import Snapshot
from wasserspiele.server.dependencies import Service, Who
from wasserspiele.server.language import ViewerWords

router = APIRouter()

MOST_TABLES = 200


@dataclass(frozen=True)
class _Offer:
    game: Game[State]
    pitch: str
    picture: Svg
    quick: list[tuple[QuickStart, Json]]
    """Each with the wish that starts it."""


@dataclass(frozen=True)
class _Listed:
    seen: Snapshot
    cast: Cast
    news: str
    age: str


@router.get("/")
async def start_page(request: Request, tables: Service, who: Who, t: ViewerWords) -> Response:
    return await run_in_threadpool(_page, request, await tables.mine(who, MOST_TABLES), t)


def _page(request: Request, mine: list[Snapshot], t: Words) -> Response:
    listed = [_Listed(seen, seen.cast(t), _news(seen, t), _age(seen, t)) for seen in mine]
    return page(
        request,
        "start.html",
        offers=[_offer(name, t) for name in GAMES],
        running=[each for each in listed if each.seen.status != "over"],
        finished=[each for each in listed if each.seen.status == "over"],
    )


@cache
def _offer(name: str, t: Words) -> _Offer:
    game = GAMES[name]
    form, state = game.form(t), game.presenter.showcase()
    quick = [
        (
            each,
            {"seats": [{"kind": kind} for kind in each.seats], "answers": {**each.answers, "players": len(each.seats)}},
        )
        for each in form.quick
    ]
    return _Offer(game, form.pitch, game.presenter.board(state, game.default_cast(state.players, t), t), quick)


def _news(seen: Snapshot, t: Words) -> str:
    names = seen.cast(t).names
    if seen.status == "over":
        if seen.game.cooperative:
            return t("Won together")
        return t("{name} won", name=t.join(names[seat] for seat in seen.winners))
    if not isinstance(seen.actor, int):
        return t("Time to roll")
    if seen.my_turn and sum(seat.mine for seat in seen.seats) == 1:
        return t("Your turn")
    if seen.seats[seen.actor].kind == "open":
        return t("Waiting for someone to join")
    return t("It is {name}'s turn", name=names[seen.actor])


def _age(seen: Snapshot, t: Words) -> str:
    seconds = int(time.time() - seen.changed)
    return t("just now") if seconds < 60 else format_timedelta(-seconds, add_direction=True, locale=t.lang)
