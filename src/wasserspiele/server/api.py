"""The public HTTP API. Bodies are read by hand, so that a request is checked in the documented order."""

from dataclasses import replace
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from fastapi import APIRouter, Request, Response, WebSocket
from pydantic import BaseModel

from wasserspiele.core.errors import WordedError
from wasserspiele.core.record import Record
from wasserspiele.core.state import Json
from wasserspiele.core.validation import validate
from wasserspiele.pages.exchange import parse_json
from wasserspiele.play import commands
from wasserspiele.play.founding import Plan, SeatPlan
from wasserspiele.play.refusals import Conflict, Refused, Unknown
from wasserspiele.play.tables import Tables
from wasserspiele.play.visitors import Visitor, hashed
from wasserspiele.server.api_models import (
    Action,
    Claim,
    Created,
    NewTable,
    Problem,
    ProblemWithView,
    Seated,
    View,
    public,
)
from wasserspiele.server.connections import host_of, visitor_of
from wasserspiele.server.errors import error_response
from wasserspiele.server.sockets import follow
from wasserspiele.server.watching import Room, Watch

M = TypeVar("M", bound=BaseModel)

router = APIRouter()

_socket_texts: WeakKeyDictionary[Room, tuple[int, str]] = WeakKeyDictionary()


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


@router.post("/api/tables/{id}/actions", response_model=View, **_described(401, 404, 409, body=Action, token=True))
async def act(id: str, request: Request) -> Response:
    """Act for the seat that is to decide. The view that comes back has the next rolls, but no bot's reply."""
    tables, who = _tables(request), visitor_of(request)
    try:
        asked = await _body(request, Action)
    except WordedError:
        if not (await tables.view(id, who)).is_member:
            raise Refused(Unknown.BAD_TOKEN) from None
        raise
    try:
        return _json(public(await tables.send(id, who, commands.Act(version=asked.version, action=asked.action))))
    except Refused as refused:
        return await _with_true_view(request, id, refused)


@router.post("/api/tables", status_code=201, response_model=Created, **_described(body=NewTable))
async def create_table(request: Request) -> Response:
    """Make a table. The option `players` may be left out, since the seats tell it."""
    asked = await _body(request, NewTable)
    _tables(request).require_offered(asked.seats)
    seats = [SeatPlan(kind=kind) for kind in asked.seats]
    token, host = _newcomer(request)
    plan = Plan(game=asked.game, seats=seats, options=asked.options, start=asked.start)
    view = await _tables(request).create(host, plan)
    return _json(Created(**dict(public(view)), token=token, invitation=view.invitation), 201)


@router.get("/api/tables/{id}", response_model=View, **_described(404))
async def get_view(id: str, request: Request) -> Response:
    return _json(public(await _tables(request).view(id, visitor_of(request))))


@router.delete("/api/tables/{id}", status_code=204, **_described(401, 404, token=True))
async def delete_table(id: str, request: Request) -> None:
    """Delete the table with its log, as its host."""
    await _tables(request).delete(id, visitor_of(request))


@router.post("/api/tables/{id}/seats", status_code=201, response_model=Seated, **_described(404, 409, body=Claim))
async def claim_seat(id: str, request: Request) -> Response:
    """Take an open seat, by default the first."""
    tables, (token, guest) = _tables(request), _newcomer(request)
    await tables.view(id, guest)
    asked = await _body(request, Claim)
    command = commands.Claim(key=asked.invitation, seat=asked.seat, name=asked.name, look=asked.look)
    try:
        view = await tables.send(id, guest, command)
    except Refused as refused:
        return await _with_true_view(request, id, refused)
    seat = next(number for number, each in enumerate(view.seats) if each.mine)
    return _json(Seated(**dict(public(view)), token=token, seat=seat), 201)


@router.get("/api/tables/{id}/record", response_model_exclude_none=True, **_described(404))
async def get_record(id: str, request: Request) -> Record:
    return await _tables(request).record(id)


@router.websocket("/api/tables/{id}/live")
async def live(id: str, socket: WebSocket) -> None:
    sent = 0

    async def speak(watch: Watch, _: list[Json]) -> str | None:
        nonlocal sent
        before, sent = sent, watch.revision
        return _socket_text(watch) if sent != before else None

    await follow(socket, id, speak)


@router.get("/healthz", **_described())
async def health(request: Request) -> dict[str, str]:
    """200 once the server is ready, and while it can write to its database."""
    await host_of(request).keeper.store.check_health()
    return {"status": "ok"}


def _socket_text(watch: Watch) -> str:
    """The public view is the same for everybody, so it is made once for all sockets of a room."""
    revision, text = _socket_texts.get(watch.room, (0, ""))
    if revision != watch.revision:
        text = public(watch.view()).model_dump_json()
        _socket_texts[watch.room] = watch.revision, text
    return text


def _tables(request: Request) -> Tables:
    return host_of(request).tables


async def _body(request: Request, model: type[M]) -> M:
    return validate(model, parse_json(await request.body()))


def _newcomer(request: Request) -> tuple[str, Visitor]:
    token = _tables(request).sources.new_token()
    return token, replace(visitor_of(request), device=hashed(token))


def _json(model: BaseModel, status: int = 200) -> Response:
    return Response(model.model_dump_json(), status, media_type="application/json")


async def _with_true_view(request: Request, table_id: str, refused: Refused) -> Response:
    """The answer to a conflict shows the table as it is. Any other refusal is raised again."""
    if not isinstance(refused.refusal, Conflict):
        raise refused
    view = await _tables(request).view(table_id, visitor_of(request))
    return error_response(request, refused, view=public(view).model_dump())
