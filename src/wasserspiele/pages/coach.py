"""The coach in the browser: a hint during a game, and pars and a review after it."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from wasserspiele.bots import advise_at_table
from wasserspiele.bots.characters import character_of
from wasserspiele.bots.faces import portrait_of
from wasserspiele.bots.kernels import pars
from wasserspiele.bots.review import GameReview, KeyMoment, review, turns_begun
from wasserspiele.contracts.presenter import Choice
from wasserspiele.core.cast import Cast
from wasserspiele.core.record import Record
from wasserspiele.core.state import CHANCE, State, play_through
from wasserspiele.games import game_named
from wasserspiele.games.replay import replay, start_of, states
from wasserspiele.locales import Words
from wasserspiele.pages.exchange import Request, Response, as_html, as_json, route
from wasserspiele.pages.graph import graph
from wasserspiele.pages.presentation import Presentation
from wasserspiele.pages.records import RecordAt, checked, presentation_of
from wasserspiele.pages.render import Renderer
from wasserspiele.play.refusals import Conflict, Excess, Forbidden, Refused
from wasserspiele.play.services import Queue
from wasserspiele.search.budget import Budget

HINT_SECONDS = 15
PARS_SECONDS = 40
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
    if not view.my_turn or view.actor == CHANCE:
        raise Refused(Forbidden.NOT_YOUR_TURN)
    best, *_ = await request.tables.thinker.coach(advise_at_table, view.state, view.cast(t), t, deadline=HINT_SECONDS)
    return as_json(Hint(best.action, best.reason))


@route("GET", "/ui/tables/{id}/pars")
async def table_pars(request: Request) -> Response:
    record = await request.tables.record(request.table_id)
    if record.result is None:
        raise Refused(Conflict.NOT_FINISHED)
    turns = await request.work(Queue.for_game(len(record.actions)), _length, record)
    levels = await request.tables.thinker.coach(pars, start_of(record), deadline=PARS_SECONDS)
    rows = [(round(par), character_of(level)) for level, par in levels.items()]
    return as_html(request.render("table/pars.html", turns=turns, rows=rows))


@route("POST", "/ui/records/review")
async def record_review(request: Request) -> Response:
    record, t = checked(request.read(RecordAt).record, request.tables.limits), request.t
    if len(record.actions) > MOST_REVIEWED_ACTIONS:
        raise Refused(Excess.TOO_LONG_TO_REVIEW)
    queue = Queue.for_game(len(record.actions))
    await request.work(queue, replay, record)
    start = start_of(record)
    cast = presentation_of(record, start.players, t).cast
    found = await request.tables.thinker.coach(review_in_time, start, record.actions, cast, t, deadline=REVIEW_SECONDS)
    return await request.work(queue, _review_panel, record, found, request.render)


def review_in_time(
    start: State, actions: Sequence[str], cast: Cast, t: Words, clock: Callable[[], float] = time.process_time
) -> GameReview:
    """A review, unless a sample shows that it would not finish. Its pace depends on the board and on the computer."""
    if len(actions) > 5 * _SAMPLE_ACTIONS:
        half, hasty = len(actions) // 2, Budget(nodes=1)
        middle, _ = play_through(start, actions[:half])
        review(middle, actions[half : half + 1], cast, t, hasty)  # The first look at a board takes longer.
        began = clock()
        review(middle, actions[half : half + _SAMPLE_ACTIONS], cast, t, hasty)
        if (clock() - began) / _SAMPLE_ACTIONS * len(actions) > REVIEW_SECONDS:
            raise Refused(Excess.TOO_LONG_TO_REVIEW)
    return review(start, actions, cast, t)


def _review_panel(record: Record, found: GameReview, render: Renderer) -> Response:
    """Bots' mistakes are shown only if no person made any."""
    line = list(states(record))
    presentation = presentation_of(record, line[0].players, render.t)
    telling = tuple(each for each in found.moments if not _is_by_a_bot(record, line, each)) or found.moments
    found = replace(found, moments=telling)
    panel = render(
        "records/review.html",
        review=found,
        graph=graph(found),
        moments=[(moment, _shown(presentation, line[moment.index], moment)) for moment in telling],
        names=presentation.cast.names,
        portraits=[portrait_of(presentation.game, presentation.cast, seat) for seat in range(line[0].players)],
    )
    return as_html(panel)


def _is_by_a_bot(record: Record, line: list[State], moment: KeyMoment) -> bool:
    seat = line[moment.index].actor
    if not record.seats or not isinstance(seat, int):
        return False
    return character_of(record.seats[seat].player_of(moment.index).kind) is not None


def _shown(presentation: Presentation, state: State, moment: KeyMoment) -> ShownMistake:
    choices = {choice.action: choice for choice in presentation.offer(state).choices}
    return ShownMistake(moment.index, choices[moment.played], choices[moment.better], moment.reason)


def _length(record: Record) -> int:
    return turns_begun(game_named(record.game).tally, list(states(record)), record.actions)[-1]
