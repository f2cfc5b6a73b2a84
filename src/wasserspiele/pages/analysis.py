"""Trying things out in the viewer. The page keeps the moves that are tried, so no table and no record changes."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from wasserspiele.bots import Advice, advise_at_table
from wasserspiele.bots.deepening import FOR_A_GLANCE, FOR_A_HINT
from wasserspiele.bots.estimates import corrected, estimate, stretch_to
from wasserspiele.bots.scales import TURNS, percent
from wasserspiele.core.cast import Cast
from wasserspiele.core.record import Record
from wasserspiele.core.state import Json, State
from wasserspiele.games import game_named
from wasserspiele.games.replay import start_of, states
from wasserspiele.locales import Words
from wasserspiele.pages.exchange import Request, Response, as_json, route
from wasserspiele.pages.pars import coach_par
from wasserspiele.pages.presentation import Offer, Step
from wasserspiele.pages.records import Excerpt, checked, is_open_to_the_coach, presentation_of
from wasserspiele.play.refusals import Conflict, Excess, Forbidden, Missing, Refused
from wasserspiele.play.services import Queue

BEST_MOVES = 3
MOST_ACTIONS = 2000
RATING_SECONDS = 30


class Line(Excerpt):
    """An excerpt whose actions go on with those that were tried. It asks about the position at its end."""

    table: str | None = None
    """The table that the record was taken from. What that allows now counts, and not what the record says."""
    first: Json | None = None
    """The start of the whole record."""
    move: str | list[Annotated[int, Field(ge=1, le=6)]] | None = None
    """One more action to make, or the faces of a roll."""
    deep: bool = False


@dataclass(frozen=True)
class Tried:
    action: str | None
    step: Step | None
    """Both are None if no move was asked for."""
    offer: Offer | None
    """None at the end of the game."""


@dataclass(frozen=True)
class Suggestion:
    action: str
    gap: str
    """How it compares with the best move, in a word or a number."""
    reason: str


@dataclass(frozen=True)
class Outlook:
    summary: str
    percents: list[int]
    """Each seat's winning chance. Empty for a team."""
    best: list[Suggestion]


@route("POST", "/ui/records/try")
async def try_move(request: Request) -> Response:
    line, record = await _allowed(request)
    return await request.work(Queue.STEPS, _tried, line, record, request.t)


@route("POST", "/ui/records/outlook")
async def outlook(request: Request) -> Response:
    (line, record), t = await _allowed(request), request.t
    start, state = await request.work(Queue.STEPS, _start_and_end, line, record)
    cast = presentation_of(record, state.players, t).cast
    arguments = start, await coach_par(request, start), state, cast, t, line.deep
    return as_json(await request.tables.thinker.coach(_outlook, *arguments, deadline=RATING_SECONDS))


async def _allowed(request: Request) -> tuple[Line, Record]:
    line = request.read(Line)
    record = checked(line.record, request.tables.limits)
    if len(record.actions) > MOST_ACTIONS:
        raise Refused(Excess.LINE_TOO_LONG)
    allowed = is_open_to_the_coach(record)
    try:
        if line.table:
            view = await request.tables.view(line.table, request.who)
            allowed = view.hints or view.status == "over"
    except Refused as refused:
        if refused.refusal is not Missing.NO_TABLE:
            raise
    if not allowed:
        raise Refused(Forbidden.HINTS_OFF)
    return line, record


def _start_and_end(line: Line, record: Record) -> tuple[State, State]:
    *_, state = states(record, line.identities)
    return start_of(record.model_copy(update={"start": line.first})), state


def _tried(line: Line, record: Record, t: Words) -> Response:
    *_, state = states(record, line.identities)
    presentation = presentation_of(record, state.players, t)
    if isinstance(line.move, list) and (not line.move or len(line.move) != state.dice):
        raise Refused(Conflict.STALE_VERSION)
    action = state.outcome(line.move) if isinstance(line.move, list) else line.move
    after = state if action is None else state.apply(action)
    step = None if action is None else presentation.step(state, action)
    return as_json(Tried(action, step, None if after.actor is None else presentation.offer(after)))


def _outlook(start: State, par: float | None, state: State, cast: Cast, t: Words, deep: bool) -> Outlook:
    """A team's turns are stretched as in the review's graph, so that both begin at the par."""
    cooperative = game_named(state.game).cooperative
    stretch = stretch_to(par, start)
    values = estimate(state, stretch)
    effort = FOR_A_HINT if deep else FOR_A_GLANCE
    advice = []
    if isinstance(state.actor, int):
        advice = advise_at_table(state, cast, t, BEST_MOVES, effort)
        values = corrected(values, state.actor, stretch * advice[0].value)
    best = [Suggestion(each.action, _gap(each, advice[0], cooperative, stretch, t), each.reason) for each in advice]
    if cooperative:
        turns = TURNS.rounded(values[0])
        left = t.plural("About {n} turn to go", "About {n} turns to go", turns) if turns else t("Nearly done")
        return Outlook(t("Done!") if state.actor is None else left, [], best)
    percents = [percent(chance) for chance in values]
    shares = (t("{name} {percent}%", name=name, percent=each) for name, each in zip(cast.names, percents, strict=True))
    return Outlook(t("Winning chances: {chances}", chances=", ".join(shares)), percents, best)


def _gap(advice: Advice, best: Advice, cooperative: bool, stretch: float, t: Words) -> str:
    loss = stretch * abs(advice.value - best.value)
    if advice is best:
        return t("Best")
    if round(loss, 1 if cooperative else 2) == 0:
        return "±0"
    return f"+{t.number(loss)}" if cooperative else t("−{points}%", points=round(100 * loss))
