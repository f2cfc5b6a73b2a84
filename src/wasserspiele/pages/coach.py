"""The coach in the browser: a hint during a game, and pars and a review after it."""

import asyncio
from dataclasses import replace

from fastapi import APIRouter, Request
from starlette.responses import HTMLResponse, Response

from wasserspiele.bots import advise_at_table
from wasserspiele.bots.kernels import pars
from wasserspiele.bots.review import KeyMoment, review, turns_begun
from wasserspiele.core.errors import Refusal
from wasserspiele.core.record import Record
from wasserspiele.core.state import CHANCE, Json, State
from wasserspiele.games import game_named
from wasserspiele.games.replay import start_of, states
from wasserspiele.locales import N_
from wasserspiele.pages.graph import graph
from wasserspiele.pages.records import Passage, checked, staging_of
from wasserspiele.pages.render import fragment
from wasserspiele.pages.staging import Staging, as_text
from wasserspiele.pages.updates import BOTS
from wasserspiele.play.refusals import Conflict, Forbidden, Refused
from wasserspiele.server.dependencies import Service, Who
from wasserspiele.server.language import ViewerWords

router = APIRouter()


class NoHint(Refusal):
    HINTS_OFF = N_("Hints are switched off at this table.")


@router.post("/ui/tables/{id}/hint")
async def hint(id: str, version: int, tables: Service, who: Who, t: ViewerWords) -> dict[str, str]:
    seen = await tables.snapshot(id, who)
    if not seen.hints:
        raise Refused(NoHint.HINTS_OFF)
    if seen.version != version:
        raise Refused(Conflict.STALE_VERSION)
    if not seen.my_turn or seen.actor == CHANCE:
        raise Refused(Forbidden.NOT_YOUR_TURN)
    best, *_ = await tables.coach(advise_at_table, seen.state, seen.cast(t), t, deadline=15)
    return {"action": best.action, "reason": best.reason}


@router.get("/ui/tables/{id}/pars")
async def table_pars(id: str, request: Request, tables: Service, t: ViewerWords) -> Response:
    record = await tables.record(id)
    if record.result is None:
        raise Refused(Conflict.NOT_FINISHED)
    turns = await asyncio.to_thread(_length, record)
    levels = await tables.coach(pars, start_of(record), deadline=40)
    rows = [(round(par), t(BOTS[level])) for level, par in levels.items()]
    return HTMLResponse(fragment(request, "table/pars.html", turns=turns, rows=rows))


@router.post("/ui/records/review")
async def record_review(passage: Passage, request: Request, tables: Service, t: ViewerWords) -> Response:
    record = checked(passage.record, tables.limits)
    staging = await asyncio.to_thread(staging_of, record, t)
    line = await asyncio.to_thread(list[State], states(record))
    found = await tables.coach(review, line[0], record.actions, staging.cast, t, deadline=60)
    portraits = [staging.game.presenter.portrait(look) for look in staging.cast.looks]
    by_bots = {seat for seat, each in enumerate(record.seats or ()) if each.kind in BOTS}
    telling = [moment for moment in found.moments if moment.seat not in by_bots] or found.moments
    found = replace(found, moments=tuple(telling))
    moments = [(moment, _shown(staging, line[moment.index], moment)) for moment in found.moments]
    context = {"review": found, "graph": graph(found), "portraits": portraits, "as_text": as_text}
    return HTMLResponse(fragment(request, "records/review.html", moments=moments, names=staging.cast.names, **context))


def _shown(staging: Staging, state: State, moment: KeyMoment) -> Json:
    choices = {choice.action: choice for choice in staging.offer(state)["choices"]}
    return {
        "ply": moment.index,
        "played": choices[moment.played],
        "better": choices[moment.better],
        "reason": moment.reason,
    }


def _length(record: Record) -> int:
    return turns_begun(game_named(record.game).tally, list(states(record)), record.actions)[-1]
