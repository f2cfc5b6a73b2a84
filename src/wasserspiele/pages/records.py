"""Stepping through a record, and playing on from it. The page keeps the record: the server stores nothing."""

import asyncio
from itertools import islice

from fastapi import APIRouter, Request
from pydantic import Field
from starlette.responses import Response

from wasserspiele.core.cast import Cast
from wasserspiele.core.record import Record, RecordedSeat, read_record
from wasserspiele.core.state import Json
from wasserspiele.core.validation import Model
from wasserspiele.games import game_named, recordfile
from wasserspiele.games.replay import replay, start_of, states
from wasserspiele.locales import Words
from wasserspiele.pages.render import fragment, page
from wasserspiele.pages.staging import Staging, as_response
from wasserspiele.play.founding import clean_name
from wasserspiele.play.limits import Limits
from wasserspiele.play.refusals import Excess, Refused
from wasserspiele.server.dependencies import Service, Who
from wasserspiele.server.language import ViewerWords

router = APIRouter()

_CHUNK = 60


class Passage(Model):
    """A record, and a moment in it: after this many actions."""

    record: Json
    ply: int = Field(0, ge=0)


def checked(data: object, limits: Limits) -> Record:
    """With its names cut to the length that a table takes."""
    record = read_record(data)
    if len(record.actions) > limits.actions_per_table:
        raise Refused(Excess.TOO_MANY_ACTIONS, limit=limits.actions_per_table)

    def clean(key: str, name: str) -> str:
        return clean_name(key, name.strip()[: limits.name_length], limits)

    seats = record.seats and [
        seat.model_copy(update={"name": clean(f"seats[{number}].name", seat.name)})
        for number, seat in enumerate(record.seats)
    ]
    scenery = record.scenery and [clean(f"scenery[{number}]", name) for number, name in enumerate(record.scenery)]
    return record.model_copy(update={"seats": seats, "scenery": scenery})


def staging_of(record: Record, t: Words) -> Staging:
    """With the record's names and looks, as far as they can be used."""
    game, players = game_named(record.game), start_of(record).players
    seats = record.seats if record.seats and len(record.seats) == players else [RecordedSeat()] * players
    looks = tuple(seat.look for seat in seats if seat.look and seat.look in game.looks)
    if len(set(looks)) != players:
        looks = game.looks[:players]
    names = tuple(seat.name or game.presenter.seat_name(look, t) for seat, look in zip(seats, looks, strict=True))
    return Staging(game, Cast(names, looks, tuple(filter(None, record.scenery or ()))), t)


@router.get("/records")
async def viewer(request: Request) -> Response:
    return page(request, "records/page.html")


@router.post("/ui/records/open")
async def open_record(request: Request, tables: Service, t: ViewerWords, here: str = "/records") -> Response:
    def opened(data: bytes) -> Json:
        record = checked(recordfile.open_record(data).data(), tables.limits)
        checks, staging, start = replay(record), staging_of(record, t), start_of(record)
        reviewed = tables.has_coach and (checks.last.actor is None or record.result is not None)
        context = {"length": len(record.actions), "checks": checks, "reviewed": reviewed, "here": here}
        return {
            "record": record.data(),
            "stage": fragment(request, "records/stage.html", **context, **staging.setting(start)),
            "frame": staging.frame(start),
            "chunk": _CHUNK,
            "ended": checks.last.actor is None,
        }

    return as_response(await asyncio.to_thread(opened, await request.body()))


@router.post("/ui/records/steps")
def steps(passage: Passage, tables: Service, t: ViewerWords) -> Response:
    record = checked(passage.record, tables.limits)
    staging, first = staging_of(record, t), min(passage.ply, len(record.actions))
    line = list(islice(states(record), first, first + _CHUNK + 1))
    return as_response([staging.step(*each) for each in zip(line[:-1], record.actions[first:], strict=False)])


@router.post("/ui/records/tables")
async def play_on(passage: Passage, tables: Service, who: Who) -> dict[str, str]:
    seen = await tables.play_on(who, checked(passage.record, tables.limits), passage.ply)
    return {"go": f"/tables/{seen.id}"}
