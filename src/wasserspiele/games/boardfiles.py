"""Files of any game's editor, told apart by their content: a set-up names its game, and a board does not."""

from wasserspiele.core.files import read_json
from wasserspiele.core.lenient import folded
from wasserspiele.core.state import Json
from wasserspiele.games.entengruetze.rules.setupfile import read_setup
from wasserspiele.games.meeresart.rules import board, boardfile


def clean(data: bytes) -> Json:
    """A board or a set-up that is fit to play, as strict JSON."""
    content = read_json(data, boardfile.MAX_BYTES)
    keys = {folded(key): value for key, value in content.items()} if isinstance(content, dict) else {}
    if "animals" in keys or folded(str(keys.get("game"))) == "entengruetze":
        return read_setup(data)
    return board.from_data(boardfile.tidy_board(content)).data()


def shipped(name: str) -> Json | None:
    return board.shipped(name).data() if name in board.shipped_names() else None
