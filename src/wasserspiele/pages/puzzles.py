"""The list of a game's puzzles, the page of one puzzle, and the worksheets."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any
from urllib.parse import urlencode

from pydantic import Field

from wasserspiele.contracts.game import Game
from wasserspiele.contracts.puzzles import Attempt
from wasserspiele.core.errors import InvalidInput, quote
from wasserspiele.core.validation import Model, not_one_of
from wasserspiele.locales import Phrase, Words
from wasserspiele.pages.exchange import Request, Response, as_html, as_json, route
from wasserspiele.pages.presentation import Frame, Offer, Presentation, Step
from wasserspiele.pages.render import Renderer
from wasserspiele.play.documents import MOST_MISTAKES, PuzzleResult
from wasserspiele.play.puzzle_results import Results, fitting_level, next_puzzle, note, result_key, results_of
from wasserspiele.play.refusals import Excess, Missing, Refused, Unknown
from wasserspiele.play.services import Queue
from wasserspiele.puzzles.collection import LEVELS, Puzzle, matching, puzzles_of
from wasserspiele.puzzles.judging import IDEA, MOVE, Help, Judge
from wasserspiele.puzzles.proof import follow

_TAG = re.compile(r"[A-Za-z0-9-]{0,32}")
_OWN_PATH = re.compile(r"/|(/[\w-]+)*", re.ASCII)


@dataclass(frozen=True)
class PuzzleStep:
    """An action, and where the task stands after it."""

    action: str
    step: Step
    allowance: str
    used_dice: int


@dataclass(frozen=True)
class PuzzleChoice:
    """A moment at which the player is to choose."""

    frame: Frame
    offer: Offer
    allowance: str
    used_dice: int


@dataclass(frozen=True)
class PuzzleOpening:
    """What a puzzle's script starts with."""

    path: str
    """Where moves and requests for help go."""
    tag: str
    steps: list[PuzzleStep]
    """What has played itself before the first choice."""
    choice: PuzzleChoice
    mistakes: int
    """Those of earlier visits."""


@dataclass(frozen=True)
class JudgedMove:
    right: bool
    steps: list[PuzzleStep]
    """The move, and what follows it."""
    text: str
    choice: PuzzleChoice | None
    """The next one, unless the move is wrong or solves the puzzle."""


class _Question(Model):
    before: Annotated[list[str], Field(max_length=100)]
    """All actions since the puzzle's start."""
    tag: str = ""


class PuzzleMove(_Question):
    action: str
    mistakes: Annotated[int, Field(ge=0)]
    """Those before this move. The page counts them, so that a move which is sent twice counts once."""


class HelpRequest(_Question):
    stage: Annotated[int, Field(ge=IDEA, le=MOVE)]


@route("GET", "/games/{game}/puzzles")
async def list_page(request: Request) -> Response:
    game = request.game("puzzles")
    return await request.work(Queue.PAGES, _list, game, await results_of(request.progress, game.name), request.render)


@route("GET", "/games/{game}/next-puzzle")
async def go_to_next(request: Request) -> Response:
    game = request.game("puzzles")
    puzzles, results = puzzles_of(game), await results_of(request.progress, game.name)
    after = puzzles.get(request.query.get("after", ""))
    puzzle = next_puzzle(_chosen(request, game), fitting_level(puzzles, results), results, after)
    address = f"{request.root}/games/{game.name}/puzzles/{puzzle.id}?{urlencode(_selection(request))}"
    return Response(b"", "text/plain", 303, {"Location": address.removesuffix("?")})


@route("GET", "/games/{game}/puzzles/{puzzle}")
async def puzzle_page(request: Request) -> Response:
    game, puzzle = _named(request)
    tag = _checked("tag", request.query.get("tag", ""), _TAG)
    back = _checked("back", request.query.get("back", ""), _OWN_PATH)
    result = await request.progress.get(PuzzleResult, result_key(game.name, puzzle.id, tag))
    onward = back or f"/games/{game.name}/next-puzzle?{urlencode(_selection(request) | {'after': puzzle.id})}"
    context = {"onward": onward, "in_series": not back}
    mistakes = result.mistakes if result else 0
    return await request.work(Queue.PAGES, _page, game, puzzle, tag, mistakes, context, request.render)


@route("POST", "/ui/puzzles/{game}/{puzzle}/move")
async def judge_move(request: Request) -> Response:
    move = request.read(PuzzleMove)
    judged = await request.work(Queue.PAGES, _judged, *_named(request), move, request.t)
    mistakes = min(move.mistakes + (not judged.right), MOST_MISTAKES)
    await _note(request, move.tag, mistakes=mistakes, solved=judged.right and judged.choice is None)
    return as_json(judged)


@route("POST", "/ui/puzzles/{game}/{puzzle}/help")
async def give_help(request: Request) -> Response:
    asked = request.read(HelpRequest)
    given = await request.work(Queue.PAGES, _help, *_named(request), asked, request.t)
    await _note(request, asked.tag, help=given.stage)
    return as_json(given)


@route("GET", "/ui/worksheets/{game}.pdf")
async def worksheet(request: Request) -> Response:
    game = request.game("puzzles")
    order = _chosen(request, game), request.number("sheet", 1), request.query.get("paper", "a4")
    return await request.work(Queue.KITS, _worksheet, game, *order, request.t)


def _named(request: Request) -> tuple[Game[Any], Puzzle]:
    game = request.game("puzzles")
    puzzle = puzzles_of(game).get(request.params["puzzle"])
    if puzzle is None:
        raise Refused(Missing.NOT_FOUND)
    return game, puzzle


def _checked(key: str, text: str, pattern: re.Pattern[str]) -> str:
    if not pattern.fullmatch(text):
        raise InvalidInput(key, Phrase("cannot be {value}", value=quote(text)))
    return text


def _selection(request: Request) -> dict[str, str]:
    """The level and the theme that the player has chosen. A form sends an open choice as an empty value."""
    return {key: request.query[key] for key in ("level", "theme") if request.query.get(key)}


def _chosen(request: Request, game: Game[Any]) -> list[Puzzle]:
    selection = _selection(request)
    for key, allowed in (("level", list(map(str, LEVELS))), ("theme", list(game.puzzles.themes(request.t)))):
        if key in selection and selection[key] not in allowed:
            raise InvalidInput(key, not_one_of(selection[key], allowed))
    chosen = matching(game, int(selection.get("level", 0)), selection.get("theme", ""))
    if not chosen:
        raise InvalidInput("theme", Phrase("has no puzzles of this level"))
    return chosen


async def _note(request: Request, tag: str, **facts: Any) -> None:
    """Puzzles can be solved without a device, or with no room left for progress. Then they leave no trace."""
    result = PuzzleResult(at=int(1000 * request.tables.sources.clock()), **facts)
    keys = {
        result_key(request.params["game"], request.params["puzzle"], each) for each in ("", _checked("tag", tag, _TAG))
    }
    try:
        for key in keys:
            await note(request.progress, key, result)
    except Refused as refused:
        if refused.refusal not in (Unknown.BAD_TOKEN, Excess.PROGRESS_FULL):
            raise


def _list(game: Game[Any], results: Results, render: Renderer) -> Response:
    t = render.t

    def tally(puzzles: Sequence[Puzzle]) -> dict[str, int]:
        return {"solved": sum(each.id in results and results[each.id].solved for each in puzzles), "all": len(puzzles)}

    fitting = fitting_level(puzzles_of(game), results)
    puzzle = next_puzzle(matching(game), fitting, results, None)
    judge = Judge(game, puzzle, t)
    page = render(
        "puzzles/list.html",
        game=game,
        introduction=game.puzzles.introduction(t),
        puzzle=puzzle,
        goal=judge.start.goal(judge.cast, t),
        picture=game.presenter.board(judge.start.state, judge.cast, t),
        levels={level: (t("Level {n}", n=level), tally(matching(game, level))) for level in LEVELS},
        themes={key: (theme.name, tally(matching(game, theme=key))) for key, theme in game.puzzles.themes(t).items()},
    )
    return as_html(page)


def _page(
    game: Game[Any], puzzle: Puzzle, tag: str, mistakes: int, context: dict[str, Any], render: Renderer
) -> Response:
    t = render.t
    judge = Judge(game, puzzle, t)
    presentation = Presentation(game, judge.cast, t)
    start, actions = judge.start, judge.opening()
    opening = PuzzleOpening(
        path=f"/ui/puzzles/{game.name}/{puzzle.id}",
        tag=tag,
        steps=_steps(presentation, start, actions, 0),
        choice=_choice(presentation, follow(start, actions)),
        mistakes=mistakes,
    )
    themes = game.puzzles.themes(t)
    page = render(
        "puzzles/page.html",
        opening=opening,
        level=puzzle.level,
        themes=[themes[key].name for key in puzzle.themes],
        goal=start.goal(judge.cast, t),
        conditions=start.conditions(t),
        open_dice=start.open_dice[0],
        introduction=game.puzzles.introduction(t),
        **context,
        **presentation.stage_context(start.state),
    )
    return as_html(page)


def _judged(game: Game[Any], puzzle: Puzzle, move: PuzzleMove, t: Words) -> JudgedMove:
    judge = Judge(game, puzzle, t)
    judgement = judge.judge(move.before, move.action)
    presentation = Presentation(game, judge.cast, t)
    attempt, actions = follow(judge.start, move.before), [move.action, *judgement.actions]
    end = follow(attempt, actions)
    choice = _choice(presentation, end) if end.solved is None else None
    return JudgedMove(judgement.right, _steps(presentation, attempt, actions, len(move.before)), judgement.text, choice)


def _help(game: Game[Any], puzzle: Puzzle, asked: HelpRequest, t: Words) -> Help:
    return Judge(game, puzzle, t).help(asked.before, asked.stage)


def _steps(presentation: Presentation, attempt: Attempt[Any], actions: Sequence[str], ply: int) -> list[PuzzleStep]:
    steps = []
    for number, action in enumerate(actions, ply + 1):
        step = replace(presentation.step(attempt.state, action), ply=number)
        attempt = attempt.after(action)
        steps.append(PuzzleStep(action, step, attempt.allowance(presentation.t), attempt.open_dice[1]))
    return steps


def _choice(presentation: Presentation, attempt: Attempt[Any]) -> PuzzleChoice:
    state = attempt.state
    allowance = attempt.allowance(presentation.t)
    return PuzzleChoice(presentation.frame(state), presentation.offer(state), allowance, attempt.open_dice[1])


def _worksheet(game: Game[Any], puzzles: list[Puzzle], sheet: int, paper: str, t: Words) -> Response:
    # Typst is loaded with the first download, not with the host.
    from wasserspiele.kit.worksheet import make_worksheet

    pdf = make_worksheet(game, puzzles, sheet, paper, t)
    name = f"{game.name}-puzzles-{sheet}-{t.lang}.pdf"
    return Response(pdf, "application/pdf", headers={"Content-Disposition": f'attachment; filename="{name}"'})
