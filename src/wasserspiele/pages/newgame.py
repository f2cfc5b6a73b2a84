"""The new-game form: its page, what it shows after each change, and the table that it makes."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Body, Request
from starlette.responses import Response

from wasserspiele.contracts.game import Game
from wasserspiele.core.errors import InvalidInput
from wasserspiele.core.state import Json, State
from wasserspiele.core.validation import validate
from wasserspiele.games.lengths import THINKING, expected_length
from wasserspiele.locales import Words
from wasserspiele.pages.render import page
from wasserspiele.pages.wishes import MOST_OWN_SCENERY, Agreement, Wish
from wasserspiele.play.founding import SeatPlan, found
from wasserspiele.play.limits import Limits
from wasserspiele.server.dependencies import NamedGame, Service, Who
from wasserspiele.server.language import ViewerWords

router = APIRouter()


@router.get("/games/{game}")
def form_page(request: Request, game: NamedGame, tables: Service, t: ViewerWords) -> Response:
    seats = [
        SeatPlan(kind="human" if game.cooperative or not number else "easy", look=look)
        for number, look in enumerate(game.looks[: game.players[-1]])
    ]
    return page(
        request,
        "new-game.html",
        game=game,
        form=game.form(t),
        blank=Wish(seats=seats).model_dump(),
        name_length=tables.limits.name_length,
        most_own=MOST_OWN_SCENERY,
        thinking=THINKING,
    )


@router.post("/ui/forms/{game}")
def review_wish(game: NamedGame, wish: Annotated[Any, Body()], tables: Service, t: ViewerWords) -> Json:
    """The state of every control. A wish that makes no table yet has a `problem` in place of its `outlook`."""
    agreed = Agreement.on(validate(Wish, wish), game, t)
    controls = {
        key: {"value": settled.value, "allowed": list(settled.allowed), "limit": settled.limit}
        for key, settled in agreed.answers.settled.items()
    }
    review = {"controls": controls, "start": agreed.position, "scenery": agreed.scenery is not None}
    try:
        return review | {"outlook": _outlook(game, agreed, tables.limits, t)}
    except InvalidInput as error:
        return review | {"problem": error.worded(t)}


@router.post("/ui/forms/{game}/tables", status_code=201)
async def grant_wish(game: NamedGame, wish: Annotated[Any, Body()], tables: Service, who: Who, t: ViewerWords) -> Json:
    agreed = await asyncio.to_thread(Agreement.on, validate(Wish, wish), game, t)
    return {"id": (await tables.create(who, agreed.plan(tables.limits))).id}


def _outlook(game: Game[State], agreed: Agreement, limits: Limits, t: Words) -> Json:
    """From a table that is laid but not stored."""
    table = found(agreed.plan(limits), "", limits)
    start = table.start
    return {
        "hints": table.setup.hints,
        "length": expected_length(start, sum(seat.kind in ("human", "open") for seat in table.setup.seats), t),
        "picture": game.presenter.board(start, table.cast(t), t),
    }
