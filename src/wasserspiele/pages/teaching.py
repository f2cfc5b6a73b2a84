"""A game's rules page, and its tutorial: one page per lesson, which carries all that it needs."""

from dataclasses import dataclass

from wasserspiele.contracts.game import Game
from wasserspiele.core.state import State
from wasserspiele.pages.exchange import Request, Response, as_html, route
from wasserspiele.pages.presentation import Frame, Offer, Presentation, Step
from wasserspiele.pages.render import Renderer
from wasserspiele.play.refusals import Missing, Refused
from wasserspiele.play.services import Queue


@dataclass(frozen=True)
class LessonOpening:
    """What a lesson's script starts with."""

    frame: Frame
    offer: Offer
    dice: tuple[int, ...]
    answers: dict[str, list[Step]]
    """By each action that solves the lesson: the steps that are then acted out."""
    title: str
    task: str
    nudge: str
    moral: str
    unaided: bool


@route("GET", "/games/{game}/rules")
async def rules_page(request: Request) -> Response:
    return await request.work(Queue.PAGES, _rules, request.game("rulebook"), request.render)


@route("GET", "/games/{game}/tutorial")
async def lesson_page(request: Request) -> Response:
    game, number = request.game("tutorial"), request.number("lesson", 1)
    return await request.work(Queue.PAGES, _lesson, game, number, request.render)


def _rules(game: Game[State], render: Renderer) -> Response:
    return as_html(render("rules.html", game=game, book=game.rulebook(render.t)))


def _lesson(game: Game[State], number: int, render: Renderer) -> Response:
    lessons = game.tutorial(render.t)
    if not 1 <= number <= len(lessons):
        raise Refused(Missing.NOT_FOUND)
    lesson = lessons[number - 1]
    state = lesson.state
    presentation = Presentation(game, game.default_cast(state.players, render.t), render.t)
    opening = LessonOpening(
        frame=presentation.frame(state),
        offer=presentation.offer(state),
        dice=lesson.dice,
        answers={action: _steps(presentation, state, (action, *rest)) for action, rest in lesson.answers.items()},
        title=lesson.title,
        task=lesson.task,
        nudge=lesson.nudge,
        moral=lesson.moral,
        unaided=lesson.unaided,
    )
    context = {"lesson": lesson, "number": number, "count": len(lessons), "opening": opening}
    return as_html(render("tutorial.html", **context, **presentation.stage_context(state)))


def _steps(presentation: Presentation, state: State, actions: tuple[str, ...]) -> list[Step]:
    steps = []
    for action in actions:
        steps.append(presentation.step(state, action))
        state = state.apply(action)
    return steps
