"""The puzzles that ship with a game."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from functools import cache
from typing import Any

from wasserspiele.contracts.game import Game
from wasserspiele.contracts.puzzles import Attempt
from wasserspiele.core.state import Json

LEVELS = range(1, 6)


@dataclass(frozen=True)
class Puzzle:
    id: str
    level: int
    themes: list[str]
    position: Json
    task: Json
    line: list[str]
    """One whole solution, with its replies and rolls."""

    def start(self, game: Game[Any]) -> Attempt[Any]:
        return game.puzzles.start(game.from_position(self.position), self.task)


@cache
def puzzles_of(game: Game[Any]) -> dict[str, Puzzle]:
    """By their ids, from the easiest to the hardest."""
    return {each["id"]: Puzzle(**each) for each in json.loads(game.puzzles.file.read_bytes())}


def matching(game: Game[Any], level: int = 0, theme: str = "") -> list[Puzzle]:
    """Those of a level and a theme. Either may be left open."""
    return [each for each in puzzles_of(game).values() if level in (0, each.level) and theme in ("", *each.themes)]


def file_text(puzzles: Iterable[Puzzle]) -> str:
    """The JSON of a file of puzzles, with a line for each."""
    lines = (json.dumps(asdict(puzzle), separators=(",", ":")) for puzzle in puzzles)
    return "[\n" + ",\n".join(lines) + "\n]\n"
