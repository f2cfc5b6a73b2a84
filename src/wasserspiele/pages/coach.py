"""The coach in the browser: a hint during a game, and pars and a review after it."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from wasserspiele.bots import advise_at_table
from wasserspiele.bots.characters import character_of, is_bot
from wasserspiele.bots.course import turns_begun
from wasserspiele.bots.deepening import FOR_A_REVIEW, Effort
from wasserspiele.bots.faces import portrait_of
from wasserspiele.bots.mistakes import QUICK_DEPTHS
from wasserspiele.bots.review import Credits, GameReview, KeyMoment, review
from wasserspiele.bots.scales import TURNS
from wasserspiele.contracts.presenter import Choice
from wasserspiele.core.cast import Cast
from wasserspiele.core.record import Record
from wasserspiele.core.state import State, play_through
from wasserspiele.games import game_named
from wasserspiele.games.replay import replay, start_of, states
from wasserspiele.locales import Words
from wasserspiele.pages.exchange import Request, Response, as_html, as_json, route
from wasserspiele.pages.graph import graph
from wasserspiele.pages.pars import coach_par, pars_of
from wasserspiele.pages.presentation import Presentation
from wasserspiele.pages.records import RecordAt, checked, is_open_to_the_coach, presentation_of, with_result
from wasserspiele.pages.render import Renderer
from wasserspiele.play.commands import NoteHint
from wasserspiele.play.refusals import Conflict, Excess, Forbidden, Refused
from wasserspiele.play.services import Queue

HINT_SECONDS = 15
REVIEW_SECONDS = 60
MOST_REVIEWED_ACTIONS = 10_000
_SAMPLE_ACTIONS = 30


@dataclass(frozen=True)
class Hint:
    action: str
    reason: str


@dataclass(frozen=True)
class ShownMistake:
    """A decision of a review, for the stage."""

    ply: int
    played: Choice
    better: Choice
    reason: str


@route("POST", "/ui/tables/{id}/hint")
async def hint(request: Request) -> Response:
    view, t = await request.view(), request.t
    if not view.hints:
        raise Refused(Forbidden.HINTS_OFF)
    if view.version != request.number("version"):
        raise Refused(Conflict.STALE_VERSION)
    if not view.my_turn or not isinstance(view.actor, int):
        raise Refused(Forbidden.NOT_YOUR_TURN)
    [best] = await request.tables.thinker.coach(advise_at_table, view.state, view.cast(t), t, deadline=HINT_SECONDS)
    await request.tables.send(view.id, request.who, NoteHint(seat=view.actor, advised=(view.ply, best.action)))
    return as_json(Hint(best.action, best.reason))


@route("GET", "/ui/tables/{id}/pars")
async def table_pars(request: Request) -> Response:
    record = await request.tables.record(request.table_id)
    if record.result is None:
        raise Refused(Conflict.NOT_FINISHED)
    turns = await request.work(Queue.for_game(len(record.actions)), _length, record)
    levels = await pars_of(request, start_of(record))
    rows = [(TURNS.rounded(par), character_of(level)) for level, par in levels.items()]
    # All eight would not fit a phone. The team sees the top level, and the two that it stands between.
    matched = max((number for number, (par, _) in enumerate(rows) if par >= turns), default=-1)
    shown = [row for number, row in enumerate(rows) if number in (matched, matched + 1, len(rows) - 1)]
    return as_html(request.render("table/pars.html", turns=turns, rows=shown))


@route("POST", "/ui/records/review")
async def record_review(request: Request) -> Response:
    record, t = checked(request.read(RecordAt).record, request.tables.limits), request.t
    if len(record.actions) > MOST_REVIEWED_ACTIONS:
        raise Refused(Excess.TOO_LONG_TO_REVIEW)
    queue = Queue.for_game(len(record.actions))
    if not is_open_to_the_coach(with_result(record, (await request.work(queue, replay, record)).last)):
        raise Refused(Forbidden.HINTS_OFF)
    start = start_of(record)
    cast = presentation_of(record, start.players, t).cast
    arguments = start, record.actions, cast, t, _credits(record), await coach_par(request, start)
    found = await request.tables.thinker.coach(review_in_time, *arguments, deadline=REVIEW_SECONDS)
    return await request.work(queue, _review_panel, record, found, request.render)


def review_in_time(
    start: State,
    actions: Sequence[str],
    cast: Cast,
    t: Words,
    credits: Credits | None = None,
    par: float | None = None,
    clock: Callable[[], float] = time.process_time,
) -> GameReview:
    """A review, unless a sample shows that it would not finish. Its pace depends on the board and on the computer."""
    if len(actions) > 5 * _SAMPLE_ACTIONS:
        half, hasty = len(actions) // 2, Effort(FOR_A_REVIEW.depths[:QUICK_DEPTHS])
        middle, _ = play_through(start, actions[:half])
        review(middle, actions[half : half + 1], cast, t, effort=hasty)  # The first look at a board takes longer.
        began = clock()
        review(middle, actions[half : half + _SAMPLE_ACTIONS], cast, t, effort=hasty)
        if (clock() - began) / _SAMPLE_ACTIONS * len(actions) > REVIEW_SECONDS / 2:
            raise Refused(Excess.TOO_LONG_TO_REVIEW)
    return review(start, actions, cast, t, credits, par)


def _credits(record: Record) -> Credits:
    seats = list(enumerate(record.seats or ()))
    return Credits(
        bots={number for number, seat in seats if is_bot(seat.kind)},
        advised=set(record.advised or ()),
        absences={
            number: [range(each.first, each.last + 1) for each in seat.substitutes or ()] for number, seat in seats
        },
    )


def _review_panel(record: Record, found: GameReview, render: Renderer) -> Response:
    line = list(states(record))
    presentation = presentation_of(record, line[0].players, render.t)
    panel = render(
        "records/review.html",
        review=found,
        graph=graph(found),
        moments=[(moment, _shown(presentation, line[moment.index], moment)) for moment in found.moments],
        names=presentation.cast.names,
        portraits=[portrait_of(presentation.game, presentation.cast, seat) for seat in range(line[0].players)],
    )
    return as_html(panel)


def _shown(presentation: Presentation, state: State, moment: KeyMoment) -> ShownMistake:
    choices = {choice.action: choice for choice in presentation.offer(state).choices}
    return ShownMistake(moment.index, choices[moment.played], choices[moment.better], moment.reason)


def _length(record: Record) -> int:
    return turns_begun(game_named(record.game).tally, list(states(record)), record.actions)[-1]
