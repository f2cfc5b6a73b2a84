"""What all commands share: the user's language, the reading of files, and the arguments for game and database."""

import locale
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from wasserspiele.contracts.game import Game
from wasserspiele.core.errors import InvalidInput, WordedError
from wasserspiele.core.files import MAX_BYTES
from wasserspiele.core.state import State
from wasserspiele.games import GAMES
from wasserspiele.locales import Words, words

GameName = Annotated[str, typer.Argument(metavar="GAME", help=" or ".join(GAMES) + ".")]
Database = Annotated[
    str | None,
    typer.Option(
        "--db",
        metavar="PATH_OR_URL",
        envvar="WASSERSPIELE_DB",
        help="A SQLite file, or postgresql://…  By default a file in your data folder.",
    ),
]


def user_words() -> Words:
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    chosen = next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)
    return words("de" if chosen.lower().startswith(("de", "german")) else "en")


class InUsersWords(logging.Formatter):
    """Tells the errors among a log entry's arguments in the user's language."""

    def format(self, record: logging.LogRecord) -> str:
        if isinstance(record.args, tuple):
            t = user_words()
            record.args = tuple(each.worded(t) if isinstance(each, WordedError) else each for each in record.args)
        return super().format(record)


@contextmanager
def reading(path: Path) -> Iterator[bytes]:
    """The file's content, or enough of it to tell that it is too large. A fault found inside gets the file's name."""
    with path.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    try:
        yield data
    except InvalidInput as error:
        raise InvalidInput(f"{path}: {error.key}" if error.key else str(path), error.cause) from None


def start_in_file(game: Game[State], path: Path) -> State:
    """The start of a game on the board or set-up in a file."""
    with reading(path) as data:
        return game.from_position(game.editor.start(game.editor.clean(data)))
