"""The new-game form: its page, what it shows after each change, and the table that it makes."""

from collections.abc import Sequence
from dataclasses import dataclass

from wasserspiele.bots import BOTS
from wasserspiele.bots.characters import bot_name, character_of
from wasserspiele.contracts.form import Value
from wasserspiele.contracts.game import Game
from wasserspiele.core.errors import InvalidInput
from wasserspiele.core.state import Json, State
from wasserspiele.drawing.svg import Svg
from wasserspiele.games.lengths import THINKING, expected_length, forecast_of
from wasserspiele.locales import Words
from wasserspiele.pages.exchange import Destination, Request, Response, as_html, as_json, route
from wasserspiele.pages.form_differences import differences
from wasserspiele.pages.form_input import MOST_OWN_SCENERY, FormInput, OfferedPreset, SettledInput, settle
from wasserspiele.pages.render import Renderer
from wasserspiele.play.founding import Birth, Plan, SeatPlan, found
from wasserspiele.play.limits import Limits
from wasserspiele.play.services import Queue
from wasserspiele.play.table import Level, Table
from wasserspiele.play.view import view_of

_NEVER_STORED = Birth(id="", secret="00" * 32, invitation="", time=0)


@dataclass(frozen=True)
class Control:
    value: Value
    allowed: list[Value]
    limit: str


@dataclass(frozen=True)
class Rung:
    """A character on the form's scale."""

    kind: str
    number: int
    name: str
    title: str
    line: str


@dataclass(frozen=True)
class Ladder:
    rungs: list[Rung]
    """One for each kind of bot. Of those with the same number, the first is what the scale sets."""
    usual: str
    """The kind that a seat gets when it is first given to a bot."""


@dataclass(frozen=True)
class Preview:
    """The table that the form would make."""

    hints: bool
    differences: list[str]
    """From the basic game, in a few words each."""
    length: str | None
    picture: Svg


@dataclass(frozen=True)
class FormState:
    """What the form shows. Input that makes no table yet has a `problem` in place of its `preview`."""

    controls: dict[str, Control]
    presets: list[OfferedPreset]
    start: Json
    plays_own: bool
    scenery: bool
    preview: Preview | None
    problem: str


@route("GET", "/games/{game}")
async def form_page(request: Request) -> Response:
    arguments = request.game(), request.tables.limits, request.tables.custom_bots, request.render
    return await request.work(Queue.PAGES, _page, *arguments)


@route("POST", "/ui/forms/{game}")
async def form_state(request: Request) -> Response:
    arguments = request.game(), request.read(FormInput), request.tables.limits, request.t
    return as_json(await request.work(Queue.PAGES, _state, *arguments))


@route("POST", "/ui/forms/{game}/tables")
async def start_game(request: Request) -> Response:
    game, entered = request.game(), request.read(FormInput)
    settled = await request.work(Queue.PAGES, settle, entered, game, request.t)
    view = await request.tables.create(request.who, settled.plan(request.tables.limits), entered.id)
    return as_json(Destination(f"/tables/{view.id}"), 201)


def usual_seats(game: Game[State]) -> list[SeatPlan]:
    """As many as the game can have. A team is all people, and rivals are one person and bots."""
    return [
        SeatPlan(kind="human" if game.cooperative or number == 0 else _usual_bot(game), look=look)
        for number, look in enumerate(game.looks[: game.players[-1]])
    ]


def _usual_bot(game: Game[State]) -> Level:
    return "level2" if game.has("engine") else "easy"


def _page(game: Game[State], limits: Limits, custom_bots: Sequence[str], render: Renderer) -> Response:
    page = render(
        "new-game.html",
        game=game,
        form=game.form(render.t),
        blank=FormInput(seats=usual_seats(game)).model_dump(exclude={"id"}),
        ladder=Ladder(_rungs(render.t), _usual_bot(game)),
        custom_bots={kind: bot_name(kind, render.t) for kind in custom_bots},
        name_length=limits.name_length,
        most_own=MOST_OWN_SCENERY,
        thinking=THINKING if forecast_of(game) else None,
    )
    return as_html(page)


def _rungs(t: Words) -> list[Rung]:
    return [
        Rung(kind, each.number, name, t("{name}, level {number}", name=name, number=each.number), each.line(t))
        for kind in BOTS
        if (each := character_of(kind)) and (name := each.name(t))
    ]


def _state(game: Game[State], entered: FormInput, limits: Limits, t: Words) -> FormState:
    settled = settle(entered, game, t)
    controls = {
        key: Control(each.value, list(each.allowed), each.limit) for key, each in settled.answers.settled.items()
    }
    try:
        preview, problem = _preview(settled, limits, t), ""
    except InvalidInput as error:
        preview, problem = None, error.worded(t)
    presets = [settled.offer(preset) for preset in settled.form.presets]
    return FormState(
        controls, presets, settled.position, settled.plays_own, settled.scenery is not None, preview, problem
    )


def unstored_table(plan: Plan, limits: Limits) -> Table:
    """The table that a plan would make, only to look at."""
    return found(plan, "", _NEVER_STORED, limits).table


def _preview(settled: SettledInput, limits: Limits, t: Words) -> Preview:
    table = unstored_table(settled.plan(limits), limits)
    view, start = view_of(table, "", ()), table.start
    people = sum(seat.kind in ("human", "open") for seat in view.seats)
    picture = view.game.presenter.board(start, view.cast(t), t)
    return Preview(view.hints, differences(settled, view, t), expected_length(start, people, t), picture)
