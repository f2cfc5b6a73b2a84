"""The editors for boards and set-ups: their page, and what it asks about a draft. Nothing of a draft is kept here."""

import json
from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Body, Request
from starlette.responses import Response

from wasserspiele.core.state import Json
from wasserspiele.pages.jobs import JobQueue
from wasserspiele.pages.render import page
from wasserspiele.play.refusals import NotNow
from wasserspiele.server.dependencies import NamedGame
from wasserspiele.server.language import ViewerWords

router = APIRouter()

# Two queues, so that nobody's next stroke waits for a trial game or a tangled file.
_QUICK, _SLOW = JobQueue(NotNow.EDITORS_BUSY), JobQueue(NotNow.EDITORS_BUSY)

Draft = Annotated[Any, Body()]


@router.get("/workshop/{game}")
async def editor(request: Request, game: NamedGame) -> Response:
    return page(request, f"{game.name}/editor/page.html", game=game)


@router.get("/ui/workshop/{game}/materials")
async def materials(game: NamedGame, t: ViewerWords) -> Response:
    return await _answer(_QUICK, lambda: {**game.editor.materials(t), "maxBytes": game.editor.max_bytes})


@router.post("/ui/workshop/{game}/review")
async def review(game: NamedGame, draft: Draft, t: ViewerWords) -> Response:
    return await _answer(_QUICK, lambda: asdict(game.editor.review(draft, t)))


@router.post("/ui/workshop/{game}/estimate")
async def estimate(game: NamedGame, draft: Draft, t: ViewerWords) -> Response:
    return await _answer(_SLOW, lambda: {"text": game.editor.estimate(draft, t)})


@router.post("/ui/workshop/{game}/open")
async def open_file(request: Request, game: NamedGame, t: ViewerWords) -> Response:
    data = await request.body()
    return await _answer(_SLOW, lambda: asdict(game.editor.open(data, t)))


async def _answer(queue: JobQueue, job: Callable[[], Json]) -> Response:
    return Response(await queue.run(lambda: json.dumps(job()).encode()), media_type="application/json")
