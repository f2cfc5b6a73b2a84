"""A board as a file, read leniently."""

from typing import Any

from wasserspiele.core.errors import InvalidInput
from wasserspiele.core.files import read_json
from wasserspiele.core.lenient import tidy
from wasserspiele.core.state import Json
from wasserspiele.games.meeresart.rules.board import Board, BoardData
from wasserspiele.games.meeresart.rules.options import FIGURES
from wasserspiele.locales import Phrase

MAX_BYTES = 500_000
USUAL_PLAYERS = 2


def read_data(data: bytes) -> Any:
    """The file's content as a strict board would spell it. It is not judged yet."""
    content = read_json(data, MAX_BYTES)
    if isinstance(content, dict) and "game" in content and "fields" not in content:
        raise InvalidInput("", Phrase("This file holds a position or a record, not a board."))
    return tidy(content, BoardData, prose=("name",))


def start_on(board: Board) -> Json:
    """The usual game, with fewer rescuers, then fewer swimmers and players, where the board is too small for it."""
    room = len(board.fields)
    players = USUAL_PLAYERS if room > USUAL_PLAYERS else 1
    swimmers = max(min(len(board.spots), room - players), 1)
    figures = max(min(FIGURES[players], (room - swimmers) // players), 1)
    chosen = {"players": players, "figures": figures, "swimmers": swimmers}
    usual = {"players": USUAL_PLAYERS, "figures": FIGURES[players], "swimmers": len(board.spots)}
    options = {key: value for key, value in chosen.items() if value != usual[key]}
    return {"game": "meeresart", "options": {**options, "board": board.data()}}
