"""A game's tutorial: one page per lesson, which carries all that it needs."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from wasserspiele.core.state import Json, State
from wasserspiele.pages.render import page
from wasserspiele.pages.staging import Staging, as_text
from wasserspiele.play.refusals import Refused
from wasserspiele.server.dependencies import NamedGame
from wasserspiele.server.errors import NoRoute
from wasserspiele.server.language import ViewerWords

router = APIRouter()


@router.get("/games/{game}/tutorial")
def tutorial(game: NamedGame, request: Request, t: ViewerWords, lesson: int = 1) -> Response:
    lessons = game.tutorial(t)
    if not 1 <= lesson <= len(lessons):
        raise Refused(NoRoute.NOT_FOUND)
    current = lessons[lesson - 1]
    staging = Staging(game, game.default_cast(current.state.players, t), t)
    opening = {
        "frame": staging.frame(current.state),
        "offer": staging.offer(current.state),
        "answers": {
            action: _steps(staging, current.state, (action, *rest)) for action, rest in current.answers.items()
        },
        "nudge": current.nudge,
        "moral": current.moral,
        "dice": current.dice,
    }
    context = {"lesson": current, "number": lesson, "count": len(lessons), "opening": as_text(opening)}
    return page(request, "tutorial.html", 200, **context, **staging.setting(current.state))


def _steps(staging: Staging, state: State, actions: tuple[str, ...]) -> list[Json]:
    steps = []
    for action in actions:
        steps.append(staging.step(state, action))
        state = state.apply(action)
    return steps
