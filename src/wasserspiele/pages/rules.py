"""Each game's rules page."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from wasserspiele.pages.render import page
from wasserspiele.server.dependencies import NamedGame
from wasserspiele.server.language import ViewerWords

router = APIRouter()


@router.get("/games/{game}/rules")
def rules_page(request: Request, game: NamedGame, t: ViewerWords) -> Response:
    return page(request, "rules.html", game=game, book=game.rulebook(t))
