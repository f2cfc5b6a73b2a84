"""What the players agree on before a game."""

from dataclasses import dataclass, fields
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Field

from wasserspiele.core.errors import InvalidInput, quote
from wasserspiele.core.state import Json
from wasserspiele.core.validation import Model, not_one_of, under, validate
from wasserspiele.games.meeresart.rules import board as boards
from wasserspiele.games.meeresart.rules.board import Board
from wasserspiele.locales import Phrase

PLAYERS = range(1, 6)
DEFAULT_BOARD = "open-sea"
FIGURES = {1: 5, 2: 4, 3: 2, 4: 2, 5: 1}
"""The usual number of rescuers per player, by the number of players."""
LAUNCHES = (1, 4, 5, 6)

Obstacles = Literal["off", "on", "hard"]


@dataclass(frozen=True, slots=True)
class Options:
    players: int
    figures: int
    swimmers: int
    board: Board
    launch: int
    one_die: bool
    lifebuoy: bool
    obstacles: Obstacles

    @property
    def bad_total(self) -> int | None:
        """The total that brings an obstacle to a rescuer with a swimmer, or to an encounter."""
        return {"off": None, "on": 8, "hard": 7}[self.obstacles]

    @property
    def room(self) -> int:
        """How many rescuers fit on the board beside the swimmers."""
        return len(self.board.fields) - self.swimmers

    @property
    def most_players(self) -> int:
        return min(self.room, PLAYERS[-1])

    def data(self) -> Json:
        values = {each.name: getattr(self, each.name) for each in fields(self)}
        return values | {"board": self.board.name if self.board.shipped else self.board.data()}


class OptionsData(Model):
    """A default of 0 stands for one that depends on other options."""

    players: Annotated[int, Field(ge=PLAYERS[0], le=PLAYERS[-1])] = 2
    figures: Annotated[int, Field(ge=1, le=5)] = 0
    swimmers: Annotated[int, Field(ge=1)] = 0
    board: Any = DEFAULT_BOARD
    launch: Annotated[int, Field(ge=1)] = 0
    one_die: bool = False
    lifebuoy: bool = False
    obstacles: Obstacles = "off"


def from_data(data: object) -> Options:
    given = validate(OptionsData, data)
    with under("board"):
        board = _board(given.board)
    figures = given.figures or FIGURES[given.players]
    swimmers = given.swimmers or len(board.spots)
    launch = given.launch or (1 if given.players == 1 else 4)
    if launch not in LAUNCHES:
        raise InvalidInput("launch", not_one_of(launch, LAUNCHES))
    if given.players == 1 and launch != 1:
        raise InvalidInput("launch", Phrase("must be 1 for one player, not {value}", value=launch))
    if swimmers > len(board.spots):
        cause = Phrase(
            "is {value}, but the board's spots go up to {spots}", value=quote(swimmers), spots=len(board.spots)
        )
        raise InvalidInput("swimmers", cause)
    if given.players * figures + swimmers > len(board.fields):
        cause = Phrase(
            "has too few fields ({fields}) for the rescuers ({rescuers}) and swimmers ({swimmers}): "
            "choose fewer figures or swimmers",
            fields=len(board.fields),
            rescuers=given.players * figures,
            swimmers=swimmers,
        )
        raise InvalidInput("board", cause)
    return Options(given.players, figures, swimmers, board, launch, given.one_die, given.lifebuoy, given.obstacles)


def embed_board(options: Json) -> Json:
    """A board that is only named is written out, so that a later release cannot change it under a running game."""
    board = options["board"]
    return options | {"board": _copy_of(board)} if isinstance(board, str) else options


def name_board(options: Json) -> Json:
    """The reverse of `embed_board`. A copy that is no longer what is shipped becomes a board of the table's own."""
    board = options["board"]
    if isinstance(board, str) or "shipped" not in board:
        return options
    if board["name"] in boards.shipped_names() and board == _copy_of(board["name"]):
        return options | {"board": board["name"]}
    return options | {"board": {key: value for key, value in board.items() if key != "shipped"}}


@cache
def _copy_of(name: str) -> Json:
    return boards.shipped(name).data() | {"shipped": True}


def _board(given: object) -> Board:
    if not isinstance(given, str):
        return boards.from_data(given)
    if given not in boards.shipped_names():
        raise InvalidInput("", not_one_of(given, boards.shipped_names()))
    return boards.shipped(given)
