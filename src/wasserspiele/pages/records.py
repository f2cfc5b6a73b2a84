"""Stepping through a record, and playing on from it. The page keeps the record: the host stores nothing."""

from dataclasses import dataclass, replace
from itertools import islice

from pydantic import Field

from wasserspiele.core.record import Record, RecordedSeat, Result, read_record
from wasserspiele.core.state import Json, State
from wasserspiele.core.validation import validate
from wasserspiele.games import game_named, recordfile
from wasserspiele.games.replay import WAYPOINT_SPACING, replay, states
from wasserspiele.locales import Words
from wasserspiele.pages.exchange import Destination, Request, Response, as_html, as_json, parse_json, route
from wasserspiele.pages.presentation import Frame, Presentation
from wasserspiele.pages.render import Renderer
from wasserspiele.play.commands import Identified
from wasserspiele.play.founding import usual_hints
from wasserspiele.play.limits import Limits
from wasserspiele.play.names import cast_of, clean_name, distinct_looks
from wasserspiele.play.refusals import Excess, Refused
from wasserspiele.play.services import Queue
from wasserspiele.play.table import bare_position

STEPS_AT_ONCE = 60
_USUAL_BYTES = 40_000
"""A record up to this size opens about as quickly as its steps come, and need not wait for the longest ones."""


class RecordAt(Identified):
    """A record, and a place in it: after this many actions."""

    record: Json
    ply: int = Field(0, ge=0)


class Excerpt(RecordAt):
    """A part of a record that starts at a waypoint, so that the steps far into a game cost as little as the first."""

    skipped: int = Field(0, ge=0)
    """How many actions of the whole record come before it."""
    identities: list[int] = []
    """Those of the state at its start."""


@dataclass(frozen=True)
class OpenedRecord:
    record: Json
    length: int
    stage: str
    frame: Frame
    """At the start."""
    ended: bool
    waypoints: list[Json]
    """The start, and the position after every `spacing` actions. They lack the game and its options."""
    identities: list[list[int]]
    """Those of the state at each waypoint."""
    spacing: int = WAYPOINT_SPACING
    steps_at_once: int = STEPS_AT_ONCE


@route("GET", "/records")
async def viewer(request: Request) -> Response:
    return as_html(request.render("records/page.html", opening=bool({"table", "kept", "logbook"} & {*request.query})))


@route("POST", "/ui/records/open")
async def open_record(request: Request) -> Response:
    render = replace(request.render, here=request.query.get("here", "/records"))
    tables = request.tables
    queue = Queue.STEPS if len(request.body) <= _USUAL_BYTES else Queue.RECORDS
    return await request.work(queue, _opened, request.body, tables.limits, tables.thinker.has_coach, render)


@route("POST", "/ui/records/steps")
async def steps(request: Request) -> Response:
    return await request.work(Queue.STEPS, _steps, request.body, request.tables.limits, request.t)


@route("POST", "/ui/records/tables")
async def play_on(request: Request) -> Response:
    asked, tables = request.read(RecordAt), request.tables
    view = await tables.play_on(request.who, checked(asked.record, tables.limits), asked.ply, asked.id)
    return as_json(Destination(f"/tables/{view.id}"))


def checked(data: object, limits: Limits) -> Record:
    """With its names cut to the length that a table takes."""
    record = read_record(data)
    if len(record.actions) > limits.actions_per_table:
        raise Refused(Excess.TOO_MANY_ACTIONS, limit=limits.actions_per_table)

    def clean(key: str, name: str) -> str:
        return clean_name(key, name.strip()[: limits.name_length], limits)

    def clean_seat(key: str, seat: RecordedSeat) -> RecordedSeat:
        substitutes = seat.substitutes and [
            each.model_copy(update={"name": clean(f"{key}.substitutes[{number}].name", each.name)})
            for number, each in enumerate(seat.substitutes)
        ]
        return seat.model_copy(update={"name": clean(f"{key}.name", seat.name), "substitutes": substitutes})

    seats = record.seats and [clean_seat(f"seats[{number}]", seat) for number, seat in enumerate(record.seats)]
    scenery = record.scenery and [clean(f"scenery[{number}]", name) for number, name in enumerate(record.scenery)]
    return record.model_copy(update={"seats": seats, "scenery": scenery})


def is_open_to_the_coach(record: Record) -> bool:
    """A game that is still running is so only if it allows hints."""
    if record.result is not None:
        return True
    kinds = [seat.kind for seat in record.seats or ()]
    return usual_hints(game_named(record.game), kinds) if record.hints is None else record.hints


def with_result(record: Record, last: State) -> Record:
    """A record from elsewhere may reach the end of its game without saying so."""
    return (
        record if last.actor is not None else record.model_copy(update={"result": Result(winners=list(last.winners))})
    )


def presentation_of(record: Record, players: int, t: Words, index: int = -1) -> Presentation:
    """With the record's names and looks, as far as they can be used. `index` names those who played that action."""
    game = game_named(record.game)
    seats = record.seats if record.seats and len(record.seats) == players else [RecordedSeat()] * players
    names = [seat.player_of(index).name for seat in seats]
    kinds = [seat.player_of(index).kind for seat in seats]
    looks = distinct_looks([seat.look for seat in seats], game)
    return Presentation(game, cast_of(game, names, kinds, looks, list(filter(None, record.scenery or ())), t), t)


def _opened(data: bytes, limits: Limits, has_coach: bool, render: Renderer) -> Response:
    record = checked(recordfile.open_record(data).data(), limits)
    checks = replay(record)
    record, start = with_result(record, checks.last), checks.waypoints[0]
    presentation = presentation_of(record, start.players, render.t)
    ended = checks.last.actor is None
    coached = has_coach and presentation.game.has("engine")
    may = {"reviewed": coached and record.result is not None, "coached": coached, "tried": is_open_to_the_coach(record)}
    length = len(record.actions)
    context = {"length": length, "checks": checks, **may, **presentation.stage_context(start)}
    stage = render("records/stage.html", dice=record.dice, **context)
    waypoints = [bare_position(state) for state in checks.waypoints]
    identities = [list(state.identities) for state in checks.waypoints]
    return as_json(OpenedRecord(record.data(), length, stage, presentation.frame(start), ended, waypoints, identities))


def _steps(data: bytes, limits: Limits, t: Words) -> Response:
    asked = validate(Excerpt, parse_json(data))
    record = checked(asked.record, limits)
    first = min(asked.ply, len(record.actions))
    line = list(islice(states(record, asked.identities), first, first + STEPS_AT_ONCE + 1))
    return as_json(
        [
            presentation_of(record, state.players, t, asked.skipped + index).step(state, record.actions[index])
            for index, state in enumerate(line[:-1], first)
        ]
    )
