"""Today's challenge. Only the browser knows its local date, so the page asks for a day's tasks by that."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from urllib.parse import urlencode

from babel.dates import format_date

from wasserspiele.contracts.game import Game
from wasserspiele.core.days import read_day
from wasserspiele.core.state import State
from wasserspiele.drawing.svg import Svg
from wasserspiele.games import GAMES
from wasserspiele.locales import Words
from wasserspiele.pages.exchange import Destination, Request, Response, as_html, as_json, route
from wasserspiele.pages.render import Renderer
from wasserspiele.pages.voyage import MOST_RUNNING
from wasserspiele.play.challenge import day_at, plan_of_day, puzzle_of_day, result_of_day
from wasserspiele.play.documents import DayResult, PuzzleResult
from wasserspiele.play.puzzle_results import result_key
from wasserspiele.play.refusals import Refused
from wasserspiele.play.services import Queue


@dataclass(frozen=True)
class _Task:
    game: Game[State]
    start: State
    title: str
    line: str
    path: str
    """Of the page to play it on. Empty for a table that has yet to be made."""
    result: str
    """Empty until it is done. It tells nothing of the solution."""
    is_begun: bool
    is_puzzle: bool

    def picture(self, t: Words) -> Svg:
        """A game's `board` has ids, so a page can have only one of them."""
        draw = self.game.presenter.board if self.is_puzzle else self.game.presenter.picture
        return draw(self.start, self.game.default_cast(self.start.players, t), t)


@route("GET", "/today")
async def today_page(request: Request) -> Response:
    return as_html(request.render("today/page.html", games=GAMES.values(), day=""))


@route("GET", "/today/{day}")
async def day_page(request: Request) -> Response:
    """A task leads back here, so that its result can be shared even after midnight."""
    return as_html(request.render("today/page.html", games=GAMES.values(), day=read_day(request.params["day"])))


@route("GET", "/ui/days/{day}")
async def tasks_of_day(request: Request) -> Response:
    day = read_day(request.params["day"])
    with suppress(Refused):  # The logbook's own page tells why it takes no more games.
        await request.logbook.catch_up()
    tasks = [await _puzzle(request, game, day) for game in GAMES.values() if game.has("puzzles")]
    tasks += [await _table(request, game, day) for game in GAMES.values() if game.has("voyage")]
    return await request.work(Queue.PAGES, _tasks, day, tasks, request.render)


@route("POST", "/ui/days/{day}/{game}/tables")
async def start_day(request: Request) -> Response:
    """A device gets the same table however often it asks."""
    game, day = request.game("voyage"), read_day(request.params["day"])
    view = await request.tables.create(request.who, plan_of_day(game, day), f"{game.name} {day}", day=str(day))
    return as_json(Destination(f"/tables/{view.id}"), 201)


async def _puzzle(request: Request, game: Game[State], day: date) -> _Task:
    t, puzzle = request.t, puzzle_of_day(game, day)
    result = await request.progress.get(PuzzleResult, result_key(game.name, puzzle.id, str(day)))
    return _Task(
        game=game,
        start=game.from_position(puzzle.position),
        title=t("{game}: the puzzle", game=game.title),
        line=t("Level {n}", n=puzzle.level),
        path=f"/games/{game.name}/puzzles/{puzzle.id}?{urlencode({'tag': day, 'back': f'/today/{day}'})}",
        result=_puzzle_result(result, t) if result and result.solved else "",
        is_begun=result is not None,
        is_puzzle=True,
    )


async def _table(request: Request, game: Game[State], day: date) -> _Task:
    t, start = request.t, game.voyage.start_of_day(day)
    result = await result_of_day(request.progress, game, day)
    running = await request.tables.keeper.tables_of(request.who.device, MOST_RUNNING, "running")
    table = next((each for each in running if each.game is game and day_at(each) == day), None)
    return _Task(
        game=game,
        start=start,
        title=f"{game.title}: {game.voyage.title(start, t)}",
        line=game.chronicle.describe(start, t)[1] if game.has("chronicle") else "",
        path=f"/tables/{table.id}" if table else "",
        result=_table_result(result, t) if result else "",
        is_begun=table is not None,
        is_puzzle=False,
    )


def _puzzle_result(result: PuzzleResult, t: Words) -> str:
    tries = t.plural("solved at the first try", "solved in {n} tries", result.mistakes + 1)
    return t("{result}, with help", result=tries) if result.help else tries


def _table_result(result: DayResult, t: Words) -> str:
    turns = t.plural("{n} turn", "{n} turns", result.length)
    return t("{result}, with help", result=turns) if result.aided else turns


def _tasks(day: date, tasks: list[_Task], render: Renderer) -> Response:
    written = format_date(day, "long", locale=render.t.lang)
    lines = [f"✓ {task.title} – {task.result}" for task in tasks if task.result]
    shared = "\n".join([f"wasserspiele, {written}", *lines]) if lines else ""
    return as_html(render("today/tasks.html", day=day, written=written, tasks=tasks, shared=shared))
