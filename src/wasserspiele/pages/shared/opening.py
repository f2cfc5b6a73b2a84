"""The page that opens a shared link. Looking at one changes nothing: only the route for its table stores anything."""

from dataclasses import dataclass

from wasserspiele.contracts.form import OWN, Answers
from wasserspiele.contracts.game import Game
from wasserspiele.core.cast import Cast
from wasserspiele.core.errors import InvalidInput
from wasserspiele.core.record import Record
from wasserspiele.core.state import Json, State
from wasserspiele.games import game_named
from wasserspiele.games.replay import replay, start_of, wrong_seat_count
from wasserspiele.games.shared import Shared, read_link
from wasserspiele.locales import Words
from wasserspiele.pages.exchange import Destination, Request, Response, as_html, as_json, route
from wasserspiele.pages.form_differences import differences
from wasserspiele.pages.form_input import MOST_OWN_SCENERY, FormInput, settle
from wasserspiele.pages.new_game import unstored_table, usual_seats
from wasserspiele.pages.previews import preview_of_link
from wasserspiele.pages.records import checked, is_open_to_the_coach
from wasserspiele.pages.render import Renderer
from wasserspiele.play.commands import Identified
from wasserspiele.play.founding import Plan, SeatPlan, plan_of
from wasserspiele.play.limits import Limits
from wasserspiele.play.services import Queue
from wasserspiele.play.view import View, view_of


class _Link(Identified):
    link: str


@dataclass(frozen=True)
class OpenedLink:
    """What the page shows, and what its buttons hand on."""

    markup: str
    text: str
    """The link's end as this release writes it, for the page's address."""
    game: str
    record: Json
    title: str
    draft: Json | None
    """The board for the editor and its shelf, unless the game ships with it."""
    entered: FormInput | None
    """What makes the form show this set-up, if it can."""


@route("GET", "/shared")
async def link_page(request: Request) -> Response:
    has_codes = request.codes is not None
    return as_html(request.render("shared/page.html", has_codes=has_codes, preview=preview_of_link(request)))


@route("POST", "/ui/shared/open")
async def open_link(request: Request) -> Response:
    shared = await request.work(Queue.PAGES, read_link, request.read(_Link).link)
    queue = Queue.for_game(len(shared.record.actions))
    return await request.work(queue, _opened, shared, request.tables.limits, request.render)


@route("POST", "/ui/shared/tables")
async def play_link(request: Request) -> Response:
    asked = request.read(_Link)
    plan = await request.work(Queue.PAGES, _planned, asked.link, request.tables.limits, request.app is None)
    view = await request.tables.create(request.who, plan, asked.id)
    return as_json(Destination(f"/tables/{view.id}"), 201)


def _planned(link: str, limits: Limits, can_invite: bool) -> Plan:
    record = checked(read_link(link).record.data(), limits)
    return _plan(record, start_of(record), can_invite)


def _plan(record: Record, start: State, can_invite: bool) -> Plan:
    """Where nobody can be invited, an open seat is played at this screen. A board gets the form's usual seats."""
    if record.seats is None:
        return Plan(
            game=record.game, seats=usual_seats(game_named(record.game))[: start.players], start=start.position()
        )
    if len(record.seats) != start.players:
        raise InvalidInput("seats", wrong_seat_count(len(record.seats), start.players))
    plan = plan_of(record, start)
    seats = [
        seat.model_copy(update={"kind": "open"}) if can_invite and given.kind == "open" else seat
        for seat, given in zip(plan.seats, record.seats, strict=True)
    ]
    return plan.model_copy(update={"seats": seats, "start": start.position()})


def _opened(shared: Shared, limits: Limits, render: Renderer) -> Response:
    t = render.t
    record = checked(shared.record.data(), limits)
    checks, game = replay(record), game_named(record.game)
    start = checks.waypoints[0]
    plan = _plan(record, start, can_invite=render.app is None)
    view = view_of(unstored_table(plan, limits), "", ())
    cast = view.cast(t)
    draft = game.editor.draft_of(start) if game.has("editor") else None
    entered = _form_input(game, plan, start, t)
    # The form cannot start from the middle of a game, but it can tell that game's options.
    described = entered or _form_input(game, plan, game.new(record.options), t)
    name = game.chronicle.describe(start, t)[0] if game.has("chronicle") else ""
    markup = render(
        "shared/opened.html",
        game=game,
        kind=shared.kind,
        name=shared.title or name,
        details=[each for each in _details(described, view, t) if each != name] if described else [],
        picture=game.presenter.board(checks.last, cast, t),
        cast=cast,
        plan=plan,
        news=_news(record, start, checks.last, cast, t) if shared.kind in ("position", "game") else "",
        can_play=start.actor is not None,
        can_try=shared.kind == "position" and is_open_to_the_coach(record),
        has_draft=draft is not None,
        has_form=entered is not None and shared.kind in ("set-up", "board"),
    )
    return as_json(OpenedLink(markup, shared.packed(), game.name, record.data(), shared.title, draft, entered))


def _details(entered: FormInput, view: View, t: Words) -> list[str]:
    """How the game differs from the basic one. Its board is not the reader's own, and the picture shows it."""
    settled = settle(entered, view.game, t)
    own = {t("Your own set-up"), *(question.worded(OWN, t) for question in settled.form.basics)}
    return [each for each in differences(settled, view, t) if each not in own]


def _news(record: Record, start: State, last: State, cast: Cast, t: Words) -> str:
    """How a game has ended, or whose turn it is."""
    game = game_named(record.game)
    if record.result is not None and record.result.resigned is not None:
        return t("{name} has resigned.", name=cast.names[record.result.resigned])
    if last.actor is None:
        ending = game.presenter.ending(start, record.actions, cast, t)
        return f"{ending.headline} {ending.line}"
    return game.presenter.prompt(last, cast, t)


def _form_input(game: Game[State], plan: Plan, start: State, t: Words) -> FormInput | None:
    """None if no input leads to this start. A board of one's own comes as it would from the editor."""
    form, options = game.form(t), start.position()["options"]
    answers = {key: value for key, value in options.items() if isinstance(value, bool | int | str)}
    answers |= form.answers_for(start)
    fitting = [own for own in (None, start) if game.from_position(form.settle(Answers(answers), own)) == start]
    if not fitting:
        return None
    taken = [seat.look for seat in plan.seats]
    free = (look for look in game.looks if look not in taken)
    empty = [SeatPlan(kind=seat.kind, look=next(free)) for seat in usual_seats(game)[len(plan.seats) :]]
    known = game.presenter.scenery(t)
    return FormInput(
        seats=[*plan.seats, *empty],
        answers=answers | {"own_dice": plan.own_dice} | ({} if plan.hints is None else {"hints": plan.hints}),
        unticked=[key for key in known if plan.scenery and key not in plan.scenery],
        own_scenery=[name for name in plan.scenery if name not in known][:MOST_OWN_SCENERY],
        start=None if fitting[0] is None else start.position(),
    )
