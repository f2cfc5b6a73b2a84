"""A table's page, and the orders that it sends."""

from typing import Annotated, Literal

from fastapi import APIRouter, Request
from pydantic import Field
from starlette.responses import Response

from wasserspiele.core.validation import Model
from wasserspiele.pages.live import DECLINED, REACTIONS, speaker
from wasserspiele.pages.render import page
from wasserspiele.pages.staging import as_response, as_text
from wasserspiele.pages.updates import staging_of, update
from wasserspiele.play.refusals import Conflict, Refused
from wasserspiele.play.visitors import Visitor
from wasserspiele.server.dependencies import Service, Who
from wasserspiele.server.language import ViewerWords
from wasserspiele.server.service import Tables

router = APIRouter()

Verb = Literal[
    "act",
    "roll",
    "undo",
    "agree",
    "decline",
    "withdraw",
    "claim",
    "follow",
    "leave",
    "resign",
    "stand-in",
    "return",
    "hints",
]


class Order(Model):
    """Each verb uses a few of these. `version` is that of the position on the screen."""

    verb: Verb
    version: int = 0
    action: str = ""
    faces: list[Annotated[int, Field(ge=1, le=6)]] = Field([], max_length=2)
    entry: int = 0
    seat: int | None = None
    key: str = ""
    name: str = ""
    look: str | None = None
    on: bool = False


@router.get("/tables/{id}")
async def table_page(id: str, request: Request, tables: Service, who: Who, t: ViewerWords) -> Response:
    seen = await tables.snapshot(id, who)
    places = seen.game.presenter.places(seen.state, t)
    opening = {
        "id": id,
        "update": await update(request, tables, seen, None),
        "places": places,
        "inviting": seen.is_host and seen.status == "waiting",
    }
    setting = staging_of(seen, t).setting(seen.state)
    return page(
        request, "table/page.html", seen=seen, opening=as_text(opening), places=places, reactions=REACTIONS, **setting
    )


@router.get("/ui/tables/{id}/update")
async def table_update(id: str, since: int, request: Request, tables: Service, who: Who) -> Response:
    return as_response(await update(request, tables, await tables.snapshot(id, who), since))


@router.post("/ui/tables/{id}/orders")
async def table_order(id: str, since: int, order: Order, request: Request, tables: Service, who: Who) -> Response:
    await _carry_out(order, id, tables, who)
    return await table_update(id, since, request, tables, who)


@router.post("/ui/tables/{id}/rematch")
async def rematch(id: str, tables: Service, who: Who) -> dict[str, str]:
    return {"go": f"/tables/{await tables.rematch(id, who)}"}


@router.post("/ui/tables/{id}/delete")
async def delete(id: str, tables: Service, who: Who) -> dict[str, str]:
    await tables.delete(id, who)
    return {"go": "/"}


async def _carry_out(order: Order, id: str, tables: Tables, who: Visitor) -> None:
    seat = -1 if order.seat is None else order.seat
    match order.verb:
        case "act":
            await tables.act(id, who, order.version, order.action)
        case "roll":
            seen = await tables.snapshot(id, who)
            if not 0 < len(order.faces) == seen.state.dice:
                raise Refused(Conflict.STALE_VERSION)
            await tables.act(id, who, order.version, seen.state.outcome(order.faces))
        case "undo":
            await tables.request_takeback(id, who, order.version)
        case "agree" | "withdraw":
            await tables.answer_takeback(id, who, order.version, order.entry, agree=order.verb == "agree")
        case "decline":
            refuser = speaker(await tables.snapshot(id, who))
            await tables.answer_takeback(id, who, order.version, order.entry, agree=False)
            tables.signal(id, {"seat": refuser, "reaction": DECLINED})
        case "claim":
            await tables.claim(id, who, order.key, order.seat, order.name, order.look)
        case "follow":
            await tables.follow_link(id, who, order.key)
        case "leave":
            await tables.leave(id, who, order.seat)
        case "resign":
            await tables.resign(id, who, seat)
        case "stand-in":
            await tables.hand_to_bot(id, who, seat)
        case "return":
            await tables.take_back_seat(id, who, seat)
        case "hints":
            await tables.set_hints(id, who, order.on)
