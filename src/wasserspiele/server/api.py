"""The public HTTP API. Bodies are read by hand, so that a request is checked in the documented order."""

from dataclasses import replace
from typing import Any, TypeVar

from fastapi import APIRouter, Request, Response, WebSocket
from pydantic import BaseModel, Field
from pydantic_core import from_json

from wasserspiele.core.errors import WordedError
from wasserspiele.core.record import Record
from wasserspiele.core.state import Json
from wasserspiele.core.validation import Model, validate
from wasserspiele.games import GAMES
from wasserspiele.play.founding import Plan, SeatPlan
from wasserspiele.play.refusals import Refused
from wasserspiele.play.seating import require_member
from wasserspiele.play.stored import Kind
from wasserspiele.play.visitors import Visitor, hashed, new_token
from wasserspiele.server.dependencies import Service, Who, tables_of
from wasserspiele.server.errors import Malformed
from wasserspiele.server.sockets import follow
from wasserspiele.server.views import Created, Problem, ProblemWithView, Seated, View, view, view_text
from wasserspiele.server.watching import Watch

M = TypeVar("M", bound=BaseModel)

router = APIRouter()


class NewTable(Model):
    game: str = Field(json_schema_extra={"enum": list(GAMES)})
    seats: list[Kind] = Field(min_length=1, max_length=16)
    options: dict[str, Any] | None = None
    start: dict[str, Any] | None = None


class Action(Model):
    version: int
    action: str


class Claim(Model):
    invitation: str
    seat: int | None = None
    name: str = ""
    look: str | None = None


def _described(*statuses: int, body: type[BaseModel] | None = None, token: bool = False) -> dict[str, Any]:
    """A route's part of the OpenAPI description. Any request may meet a guard, or a database that is away."""
    responses = {
        status: {"model": ProblemWithView if status == 409 else Problem}
        for status in sorted({*statuses, 403, 413, 422, 429, 503})
    }
    extra: Json = {"security": [{"token": []}]} if token else {}
    if body:
        extra["requestBody"] = {"required": True, "content": {"application/json": {"schema": body.model_json_schema()}}}
    return {"responses": responses, "openapi_extra": extra}


async def _body(request: Request, model: type[M]) -> M:
    try:
        data = from_json(await request.body(), allow_inf_nan=False)
    except ValueError as error:
        raise Refused(Malformed.BAD_JSON, detail=str(error)) from None
    return validate(model, data)


def _newcomer(who: Visitor) -> tuple[str, Visitor]:
    token = new_token()
    return token, replace(who, credential=hashed(token))


def _json(text: str) -> Response:
    return Response(text, media_type="application/json")


@router.post("/api/tables/{id}/actions", response_model=View, **_described(401, 404, 409, body=Action, token=True))
async def act(id: str, request: Request) -> Response:
    """Act for the seat that is to decide. The view that comes back has the next rolls, but no bot's reply."""
    tables, who = tables_of(request), request.state.visitor
    try:
        wish = await _body(request, Action)
    except WordedError:
        require_member(await tables.table(id), who.credential)
        raise
    return _json(view_text(await tables.act(id, who, wish.version, wish.action)))


@router.post("/api/tables", status_code=201, **_described(body=NewTable))
async def create_table(request: Request, tables: Service, who: Who) -> Created:
    """Make a table. The option `players` may be left out, since the seats tell it."""
    wish = await _body(request, NewTable)
    plan = Plan(
        game=wish.game, seats=[SeatPlan(kind=kind) for kind in wish.seats], options=wish.options, start=wish.start
    )
    token, host = _newcomer(who)
    seen = await tables.create(host, plan)
    return Created(**dict(view(seen.table)), token=token, invitation=seen.invitation)


@router.get("/api/tables/{id}", response_model=View, **_described(404))
async def get_view(id: str, tables: Service) -> Response:
    return _json(view_text(await tables.table(id)))


@router.delete("/api/tables/{id}", status_code=204, **_described(401, 404, token=True))
async def delete_table(id: str, tables: Service, who: Who) -> None:
    """Delete the table with its log, as its host."""
    await tables.delete(id, who)


@router.post("/api/tables/{id}/seats", status_code=201, **_described(404, 409, body=Claim))
async def claim_seat(id: str, request: Request, tables: Service, who: Who) -> Seated:
    """Take an open seat, by default the first."""
    await tables.table(id)
    wish = await _body(request, Claim)
    token, guest = _newcomer(who)
    seat = await tables.claim(id, guest, wish.invitation, wish.seat, wish.name, wish.look)
    return Seated(**dict(view(await tables.table(id))), token=token, seat=seat)


@router.get("/api/tables/{id}/record", response_model_exclude_none=True, **_described(404))
async def get_record(id: str, tables: Service) -> Record:
    return await tables.record(id)


@router.websocket("/api/tables/{id}/live")
async def live(id: str, socket: WebSocket) -> None:
    sent = 0

    async def render(watch: Watch, _: list[Json]) -> list[str]:
        nonlocal sent
        before, sent = sent, watch.table.revision
        return [view_text(watch.table)] if sent != before else []

    await follow(socket, id, render)


@router.get("/healthz", **_described())
async def health(tables: Service) -> dict[str, str]:
    """200 once the server is ready, and while it reaches its database."""
    await tables.check_health()
    return {"status": "ok"}
