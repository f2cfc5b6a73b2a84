"""`wasserspiele print`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from wasserspiele.cli.terminal import GameName, start_in_file, user_words
from wasserspiele.contracts.game import Game
from wasserspiele.core.errors import InvalidInput
from wasserspiele.core.state import State
from wasserspiele.games import game_named
from wasserspiele.locales import Phrase


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


class Language(StrEnum):
    DE = "de"
    EN = "en"


def print_kit(
    game: GameName,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="KIT.pdf", help="The file to write.")],
    paper: Annotated[Paper, typer.Option(case_sensitive=False, help="The size of the paper.")] = Paper.A4,
    lang: Annotated[Language, typer.Option(case_sensitive=False, help="The language of the kit.")] = Language.DE,
    board: Annotated[
        str | None, typer.Option(metavar="FILE", help="A board or set-up of your own, or the name of a shipped board.")
    ] = None,
    outline: Annotated[bool, typer.Option("--outline", help="Line art to colour in.")] = False,
    large: Annotated[bool, typer.Option("--large", help="A larger board, on several sheets to glue together.")] = False,
) -> None:
    """Write a game as a PDF to print, cut and glue: board, pieces, rules and player aid."""
    from wasserspiele.kit import make_kit

    entry = game_named(game)
    if board is not None and output.exists() and Path(board).exists() and output.samefile(board):
        raise InvalidInput(str(output), Phrase("is the board's own file. Give the kit another name."))
    start = entry.new({}) if board is None else _start(entry, board)
    output.write_bytes(make_kit(start, paper=paper.value, lang=lang.value, outline=outline, large=large))
    t = user_words()
    typer.echo(t("Wrote {file}. Print it on one side, at actual size (100%).", file=output))


def _start(game: Game[State], board: str) -> State:
    """The start on a board that is given as a file, or by the name under which it ships."""
    editor = game.editor
    shipped = editor.shipped()
    path = Path(board)
    if board in shipped and not path.is_file():
        return game.from_position(editor.start(shipped[board]))
    if shipped and not path.exists():
        raise InvalidInput(board, Phrase("is neither a file nor one of the boards {names}", names=", ".join(shipped)))
    return start_in_file(game, path)
