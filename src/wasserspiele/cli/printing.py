"""`wasserspiele print`."""

import re
from collections.abc import Mapping
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from wasserspiele.cli.terminal import GameName, reading, user_words
from wasserspiele.contracts.game import Game
from wasserspiele.core.errors import InvalidInput
from wasserspiele.core.state import Json, State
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
    boards: Annotated[
        list[str] | None,
        typer.Argument(metavar="[BOARD]...", help="In place of a kit, print these boards: a page for each."),
    ] = None,
    paper: Annotated[Paper, typer.Option(case_sensitive=False, help="The size of the paper.")] = Paper.A4,
    lang: Annotated[Language, typer.Option(case_sensitive=False, help="The language of the kit.")] = Language.DE,
    board: Annotated[
        str | None, typer.Option(metavar="FILE", help="A board or set-up of your own, or the name of a shipped board.")
    ] = None,
    outline: Annotated[bool, typer.Option("--outline", help="Line art to colour in.")] = False,
    large: Annotated[bool, typer.Option("--large", help="A larger board, on several sheets to glue together.")] = False,
    parts: Annotated[
        str | None,
        typer.Option(metavar="LIST", help="Only these, with commas: assembly, board, pieces, rules, aid, blank."),
    ] = None,
    sets: Annotated[int, typer.Option(help="How often to print all but the assembly and the rules.")] = 1,
    server: Annotated[str | None, typer.Option(metavar="URL", help="The server that boards' QR codes lead to.")] = None,
    app: Annotated[str | None, typer.Option(metavar="URL", help="The app that boards' QR codes lead to.")] = None,
) -> None:
    """Write a game as a PDF to print, cut and glue: board, pieces, rules and player aid."""
    from wasserspiele.kit import count_pages, make_kit
    from wasserspiele.kit.boards import NamedStart, make_board_pages
    from wasserspiele.kit.order import WHOLE, Order

    entry, t = game_named(game), user_words()
    for each in filter(None, [board, *(boards or [])]):
        if output.exists() and Path(each).exists() and output.samefile(each):
            raise InvalidInput(str(output), Phrase("is the board's own file. Give the kit another name."))
    if boards:
        for_kits = {"--board": board, "--large": large, "--parts": parts, "--sets": sets != 1}
        _refuse(for_kits, Phrase("is for a kit, not for a list of boards"))
        starts = [NamedStart(_position(entry, each), Path(each).stem) for each in boards]
        link_start = _link_start(server, app)
        pdf = make_board_pages(entry, starts, link_start, paper=paper.value, lang=lang.value, outline=outline)
        pages = len(starts)
    else:
        _refuse({"--server": server, "--app": app}, Phrase("is for a list of boards, not for a kit"))
        start = entry.new({}) if board is None else entry.from_position(_position(entry, board))
        order = Order(WHOLE if parts is None else tuple(part.strip().lower() for part in parts.split(",")), sets)
        pages = order.pages(count_pages(start, large=large))
        pdf = make_kit(
            start, paper=paper.value, lang=lang.value, outline=outline, large=large, parts=order.parts, sets=sets
        )
    output.write_bytes(pdf)
    typer.echo(t("Wrote {file}. Print it on one side, at actual size (100%).", file=output))
    typer.echo(t.plural("It has {n} page.", "It has {n} pages.", pages))
    if boards and not (server or app):
        typer.echo(t("For QR codes, say where they lead with --server or --app."))


def _refuse(flags: Mapping[str, object], cause: Phrase) -> None:
    for flag, is_given in flags.items():
        if is_given:
            raise InvalidInput(flag, cause)


def _link_start(server: str | None, app: str | None) -> str | None:
    if server and app:
        raise InvalidInput("--app", Phrase("cannot be given together with --server"))
    if not (address := server or app):
        return None
    if not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", address):
        raise InvalidInput("--server" if server else "--app", Phrase("must be an address like https://example.org/"))
    return f"{address}#" if app else f"{address.rstrip('/')}/shared#"


def _position(game: Game[State], board: str) -> Json:
    """The start on a board that is given as a file, or by the name under which it ships."""
    editor = game.editor
    shipped = editor.shipped()
    path = Path(board)
    if board in shipped and not path.is_file():
        return editor.start(shipped[board])
    if shipped and not path.exists():
        raise InvalidInput(board, Phrase("is neither a file nor one of the boards {names}", names=", ".join(shipped)))
    with reading(path) as data:
        position = editor.start(editor.clean(data))
        # A fault of the start is told with the file's name.
        game.from_position(position)
    return position
