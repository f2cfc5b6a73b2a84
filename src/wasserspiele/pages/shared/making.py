"""The contents of the dialog that shares a link. Each route is a place from which people share. Nothing is stored."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from wasserspiele.contracts.game import Game
from wasserspiele.core.errors import InvalidInput
from wasserspiele.core.record import Dice, Record, RecordedSeat
from wasserspiele.core.state import Json, State
from wasserspiele.core.validation import Model, under
from wasserspiele.drawing.qr import qr_code
from wasserspiele.games.replay import replay, states
from wasserspiele.games.shared import Kind, Shared, shared_game, shared_start
from wasserspiele.pages.addresses import is_shut_in, link_starts
from wasserspiele.pages.exchange import Request, Response, as_html, route
from wasserspiele.pages.form_input import FormInput, settle
from wasserspiele.pages.records import RecordAt, checked, with_result
from wasserspiele.pages.render import Renderer
from wasserspiele.play.founding import Plan, plan_of
from wasserspiele.play.limits import Limits
from wasserspiele.play.services import Queue


class _Board(Model):
    start: Json
    title: str = ""


@dataclass(frozen=True)
class _Dialog:
    render: Renderer
    limits: Limits
    wanted: str
    """The kind that was picked in the dialog, if any."""
    link_starts: list[str]
    is_shut_in: bool
    is_at_home: bool

    def offering(self, offers: Mapping[Kind, Shared]) -> Response:
        """The first offer is shown unless another was picked."""
        shared = next((each for kind, each in offers.items() if kind == self.wanted), next(iter(offers.values())))
        try:
            text = shared.packed()
        except InvalidInput as error:
            # The other kinds may still fit.
            links, problem = [], error.worded(self.render.t)
        else:
            links, problem = [start + text for start in self.link_starts], ""
        qr = qr_code(links[0]) if links and not self.is_shut_in else None
        shown = {"kind": shared.kind, "kinds": list(offers), "links": links, "qr": qr, "problem": problem}
        return as_html(self.render("shared/dialog.html", is_shut_in=self.is_shut_in, at_home=self.is_at_home, **shown))


@route("POST", "/ui/forms/{game}/shared")
async def share_form(request: Request) -> Response:
    return await _answer(request, Queue.PAGES, _from_form, request.game(), request.read(FormInput))


@route("POST", "/ui/editors/{game}/shared")
async def share_board(request: Request) -> Response:
    return await _answer(request, Queue.DRAFTS, _from_editor, request.game("editor"), request.read(_Board))


@route("GET", "/ui/tables/{id}/shared")
async def share_table(request: Request) -> Response:
    record = await request.tables.record(request.table_id)
    return await _answer(request, Queue.for_game(len(record.actions)), _from_record, record, len(record.actions))


@route("POST", "/ui/records/shared")
async def share_record(request: Request) -> Response:
    asked = request.read(RecordAt)
    record = checked(asked.record, request.tables.limits)
    return await _answer(request, Queue.for_game(len(record.actions)), _from_record, record, asked.ply)


async def _answer(request: Request, queue: Queue, make: Callable[..., Response], *args: Any) -> Response:
    reach = link_starts(request), is_shut_in(request), request.network.is_own_computer
    dialog = _Dialog(request.render, request.tables.limits, request.query.get("kind", ""), *reach)
    return await request.work(queue, make, dialog, *args)


def _from_form(dialog: _Dialog, game: Game[State], entered: FormInput) -> Response:
    settled = settle(entered, game, dialog.render.t)
    return dialog.offering({"set-up": _seated("set-up", settled.position, settled.plan(dialog.limits))})


def _from_editor(dialog: _Dialog, game: Game[State], board: _Board) -> Response:
    with under("start"):
        shared = shared_start("board", {**board.start, "game": game.name}, board.title)
    return dialog.offering({"board": shared})


def _from_record(dialog: _Dialog, record: Record, ply: int) -> Response:
    checks = replay(record)
    record, start = with_result(record, checks.last), checks.waypoints[0]
    shown = checks.last if ply >= len(record.actions) else next(islice(states(record), ply, None))
    plan = plan_of(record, start)
    offers: dict[Kind, Shared] = {}
    if record.result is not None:
        offers["game"] = shared_game(record)
    if shown != start and shown.actor is not None:
        offers["position"] = _seated("position", shown.position(), plan)
    offers["set-up"] = _seated("set-up", start.position(), plan)
    return dialog.offering(offers)


def _seated(kind: Kind, position: Json, plan: Plan) -> Shared:
    """A start, with all that a plan says about the table."""
    shared = shared_start(kind, position)
    table = {
        "seats": [RecordedSeat(kind=seat.kind, look=seat.look) for seat in plan.seats],
        "scenery": plan.scenery or None,
        "hints": plan.hints,
        "dice": Dice(source="entered") if plan.own_dice else None,
    }
    return replace(shared, record=shared.record.model_copy(update=table))
