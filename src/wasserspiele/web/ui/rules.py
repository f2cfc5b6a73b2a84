"""Each game's rules page."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from wasserspiele.web.dependencies import NamedGame
from wasserspiele.web.language import ViewerWords
from wasserspiele.web.ui.render import page

router = APIRouter()


@router.get("/games/{game}/rules")
def rules_page(request: Request, game: NamedGame, t: ViewerWords) -> Response:
    return page(request, "rules.html", game=game, book=game.rulebook(t))
