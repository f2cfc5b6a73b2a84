"""The editors for boards and set-ups: their page, and what it asks about a draft. Nothing of a draft is kept here."""

import json
from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, Request
from starlette.responses import Response

from wasserspiele.core.state import Json
from wasserspiele.games import GAMES
from wasserspiele.games.game import Game
from wasserspiele.tables.refusals import Refused
from wasserspiele.web.downloads import Press
from wasserspiele.web.errors import NoRoute
from wasserspiele.web.language import ViewerWords
from wasserspiele.web.ui.render import page

router = APIRouter()

# Two queues, so that nobody's next stroke waits for a trial game or a tangled file.
_QUICK, _SLOW = Press(), Press()


async def _game(game: str) -> Game[Any]:
    if game not in GAMES:
        raise Refused(NoRoute.NOT_FOUND)
    return GAMES[game]


Edited = Annotated[Game[Any], Depends(_game)]
Draft = Annotated[Any, Body()]


@router.get("/workshop/{game}")
async def editor(request: Request, edited: Edited) -> Response:
    return page(request, f"workshop/{edited.name}.html", game=edited)


@router.get("/ui/workshop/{game}/materials")
async def materials(edited: Edited, t: ViewerWords) -> Response:
    return await _answer(_QUICK, lambda: {**edited.workshop.materials(t), "maxBytes": edited.workshop.max_bytes})


@router.post("/ui/workshop/{game}/review")
async def review(edited: Edited, draft: Draft, t: ViewerWords) -> Response:
    return await _answer(_QUICK, lambda: asdict(edited.workshop.review(draft, t)))


@router.post("/ui/workshop/{game}/estimate")
async def estimate(edited: Edited, draft: Draft, t: ViewerWords) -> Response:
    return await _answer(_SLOW, lambda: {"text": edited.workshop.estimate(draft, t)})


@router.post("/ui/workshop/{game}/open")
async def open_file(request: Request, edited: Edited, t: ViewerWords) -> Response:
    data = await request.body()
    return await _answer(_SLOW, lambda: asdict(edited.workshop.open(data, t)))


async def _answer(queue: Press, job: Callable[[], Json]) -> Response:
    return Response(await queue.run(lambda: json.dumps(job()).encode()), media_type="application/json")
