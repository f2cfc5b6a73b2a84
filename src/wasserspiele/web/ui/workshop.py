"""The editors for boards and set-ups: their page, and what it asks about a draft. Nothing of a draft is kept here."""

import json
from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Body, Request
from starlette.responses import Response

from wasserspiele.core.state import Json
from wasserspiele.tables.refusals import NotNow
from wasserspiele.web.dependencies import NamedGame
from wasserspiele.web.language import ViewerWords
from wasserspiele.web.ui.jobs import JobQueue
from wasserspiele.web.ui.render import page

router = APIRouter()

# Two queues, so that nobody's next stroke waits for a trial game or a tangled file.
_QUICK, _SLOW = JobQueue(NotNow.EDITORS_BUSY), JobQueue(NotNow.EDITORS_BUSY)

Draft = Annotated[Any, Body()]


@router.get("/workshop/{game}")
async def editor(request: Request, game: NamedGame) -> Response:
    return page(request, f"workshop/{game.name}.html", game=game)


@router.get("/ui/workshop/{game}/materials")
async def materials(game: NamedGame, t: ViewerWords) -> Response:
    return await _answer(_QUICK, lambda: {**game.workshop.materials(t), "maxBytes": game.workshop.max_bytes})


@router.post("/ui/workshop/{game}/review")
async def review(game: NamedGame, draft: Draft, t: ViewerWords) -> Response:
    return await _answer(_QUICK, lambda: asdict(game.workshop.review(draft, t)))


@router.post("/ui/workshop/{game}/estimate")
async def estimate(game: NamedGame, draft: Draft, t: ViewerWords) -> Response:
    return await _answer(_SLOW, lambda: {"text": game.workshop.estimate(draft, t)})


@router.post("/ui/workshop/{game}/open")
async def open_file(request: Request, game: NamedGame, t: ViewerWords) -> Response:
    data = await request.body()
    return await _answer(_SLOW, lambda: asdict(game.workshop.open(data, t)))


async def _answer(queue: JobQueue, job: Callable[[], Json]) -> Response:
    return Response(await queue.run(lambda: json.dumps(job()).encode()), media_type="application/json")
