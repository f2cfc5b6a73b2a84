"""How a device has done at puzzles, and which puzzle it gets next."""

from collections.abc import Mapping, Sequence

from wasserspiele.play.documents import PuzzleResult
from wasserspiele.play.progress import Progress
from wasserspiele.puzzles.collection import LEVELS, Puzzle
from wasserspiele.puzzles.judging import PIECE

Results = Mapping[str, PuzzleResult]
"""By the puzzles' ids."""

POINTS_PER_LEVEL = 6
_CLEAN, _STRUGGLED = 2, -3


def result_key(game: str, puzzle: str, tag: str = "") -> str:
    """A tag keeps the result of one occasion apart from the puzzle's own."""
    return f"{game}.{puzzle}.{tag}" if tag else f"{game}.{puzzle}"


async def results_of(progress: Progress, game: str) -> Results:
    prefix = result_key(game, "")
    stored = await progress.all(PuzzleResult)
    return {key.removeprefix(prefix): result for key, result in stored.items() if key.startswith(prefix)}


async def note(progress: Progress, key: str, result: PuzzleResult) -> None:
    """Once a puzzle is solved, its mistakes and help stay as they were. Noting the same again changes nothing."""

    def step(stored: PuzzleResult | None) -> PuzzleResult:
        if stored is None or stored.solved:
            return stored or result
        return result.model_copy(
            update={"mistakes": max(stored.mistakes, result.mistakes), "help": max(stored.help, result.help)}
        )

    await progress.change(PuzzleResult, key, step)


def fitting_level(puzzles: Mapping[str, Puzzle], results: Results) -> int:
    """The level that suits the results, in the order in which they came.

    Three puzzles solved without a mistake or help lead one level up, and so does any such puzzle of a higher level.
    Two with a struggle lead one down. One mistake, or the first stage of help, counts for neither.
    """
    points = 0
    for name in sorted(results.keys() & puzzles.keys(), key=lambda name: (results[name].at, name)):
        result = results[name]
        rank, reached = puzzles[name].level - 1, points // POINTS_PER_LEVEL
        if result.solved and not result.mistakes and not result.help and rank >= reached:
            points = max(points + _CLEAN, (reached + (rank > reached)) * POINTS_PER_LEVEL)
        elif (result.mistakes > 1 or result.help >= PIECE) and rank <= reached:
            points += _STRUGGLED
        points = min(max(points, 0), len(LEVELS) * POINTS_PER_LEVEL - 1)
    return 1 + points // POINTS_PER_LEVEL


def next_puzzle(offered: Sequence[Puzzle], level: int, results: Results, after: Puzzle | None) -> Puzzle:
    """An unsolved puzzle as near to the level as there is one, at best a new one of another theme than the last.

    Among equals it is the next in order, so that skipping goes through all of them.
    """
    place = offered.index(after) + 1 if after and after in offered else 0

    def rank(puzzle: Puzzle) -> tuple[bool, bool, int, bool, bool]:
        result = results.get(puzzle.id)
        same_theme = after is not None and puzzle.themes[0] == after.themes[0]
        return puzzle == after, bool(result and result.solved), abs(puzzle.level - level), bool(result), same_theme

    return min([*offered[place:], *offered[:place]], key=rank)
