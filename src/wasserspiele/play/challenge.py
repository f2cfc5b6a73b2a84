"""A day's challenge: a puzzle of each game, and for each game with a voyage a table with the day's dice."""

from contextlib import suppress
from datetime import date

from wasserspiele.contracts.game import Game
from wasserspiele.core.days import read_day, turn_of
from wasserspiele.core.errors import InvalidInput
from wasserspiele.core.state import State
from wasserspiele.play.documents import DayResult
from wasserspiele.play.founding import Plan, SeatPlan
from wasserspiele.play.logbook.finished import Listing
from wasserspiele.play.progress import Progress
from wasserspiele.play.table import Table
from wasserspiele.puzzles.collection import Puzzle, puzzles_of

_LEVELS = (2, 3, 4)
"""Of the puzzles. The easiest would be no challenge, and the hardest none for a family."""


def puzzle_of_day(game: Game[State], day: date) -> Puzzle:
    puzzles = puzzles_of(game)
    return puzzles[turn_of((each.id for each in puzzles.values() if each.level in _LEVELS), day)]


def plan_of_day(game: Game[State], day: date) -> Plan:
    """It has one seat, so that all results can be compared."""
    return Plan(game=game.name, seats=[SeatPlan(kind="human")], start=game.voyage.start_of_day(day).position())


def day_at(table: Table) -> date | None:
    """The day whose challenge a table plays. One from a restored file may name any text as its day."""
    if table.day and table.game.has("voyage"):
        with suppress(InvalidInput):
            day = read_day(table.day)
            return day if table.start == table.game.voyage.start_of_day(day) else None
    return None


async def note_day(progress: Progress, table: Table, listing: Listing) -> None:
    """Only the first finished game counts, since in another the rolls would be known."""
    if (day := day_at(table)) and listing.mine:
        result = DayResult(length=listing.length, aided=bool(listing.help) or not table.dice.public)
        await progress.change(DayResult, _key(table.game, day), lambda first: first or result)


async def result_of_day(progress: Progress, game: Game[State], day: date) -> DayResult | None:
    return await progress.get(DayResult, _key(game, day))


def _key(game: Game[State], day: date) -> str:
    return f"{game.name}.{day}"
