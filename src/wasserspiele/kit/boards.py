"""Several boards in one PDF: a page for each, with the QR code that opens it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files

from wasserspiele.contracts.game import Game
from wasserspiele.contracts.sheets import WIDTH
from wasserspiele.core.errors import InvalidInput
from wasserspiele.core.state import Json, State
from wasserspiele.core.validation import under
from wasserspiele.drawing.qr import qr_code
from wasserspiele.drawing.svg import Svg, document
from wasserspiele.games.shared import shared_start
from wasserspiele.kit import PAPERS, check_edition, missing_note
from wasserspiele.kit.fonts import FONT
from wasserspiele.kit.pictures import for_typst
from wasserspiele.kit.tiling import turned
from wasserspiele.kit.typesetter import fit_to_fonts, typeset
from wasserspiele.locales import Phrase, Words, words

MOST_BOARDS = 60

# These are millimetres.
_HEIGHTS = {"a4": 279.0, "letter": 261.0}
"""Each paper's height without its margins."""
_MODULE = 0.55
"""The least width of a code's smallest square."""
_HEAD = 42.0
"""The least height of a page's head, which holds the code."""
_GAP = 2.0


@dataclass(frozen=True)
class NamedStart:
    position: Json
    name: str
    """Stands in for a board's own name if that is empty, and tells the user which board has a fault."""


def make_board_pages(
    game: Game[State],
    starts: Sequence[NamedStart],
    link_start: str | None,
    *,
    paper: str = "a4",
    lang: str = "de",
    outline: bool = False,
) -> bytes:
    """A link is `link_start` and a board's packed text. Without it, the pages have no codes."""
    check_edition(paper, lang)
    if not 1 <= len(starts) <= MOST_BOARDS:
        raise InvalidInput("", Phrase("Choose 1 to {most} boards for one PDF.", most=MOST_BOARDS))
    t = words(lang)
    pages = [_page(game, start, link_start, _HEIGHTS[paper], t, outline) for start in starts]
    content: Json = {"title": game.title, "paper": PAPERS[paper], "lang": lang, "font": FONT, "pages": pages}
    content |= {"size": [WIDTH, _HEIGHTS[paper]], "gap": _GAP}
    source = files(__package__).joinpath("boards.typ").read_text(encoding="utf-8")
    return typeset(source, {"boards": json.dumps(content)}, users_text=" ".join(page["name"] for page in pages))


def _page(game: Game[State], start: NamedStart, link_start: str | None, height: float, t: Words, outline: bool) -> Json:
    with under(start.name):
        state = game.from_position(start.position)
        code = _code(start.position, link_start) if link_start else None
        head = max(_HEAD, _MODULE * _modules(code)) if code else _HEAD
        room = height - head - _GAP
        board = game.sheets.small_board(state, WIDTH, room, t)
    if board is None:
        raise InvalidInput("", Phrase("The boards of {game} are printed only as kits.", game=game.title))
    poster = board.poster
    if poster.width > WIDTH + 0.01 or poster.height > room + 0.01:
        poster = turned(poster)
    name, missing = fit_to_fonts(poster.title.strip() or start.name)
    if code:
        invitation = t("Scan the code to play this board on a screen.")
    else:
        invitation = t("This board is too large for a QR code. Pass it on as a link or a file.") if link_start else ""
    picture = document((0, 0, poster.width, poster.height), poster.art)
    return {
        "name": name,
        "facts": board.facts,
        "invitation": invitation,
        "notes": [note for note in (board.warning, missing_note(missing, t)) if note],
        "code": code,
        "head": head,
        "width": poster.width,
        "picture": for_typst(picture, poster.width if outline else None),
    }


def _code(position: Json, link_start: str) -> Svg | None:
    shared = shared_start("board", position)
    try:
        return qr_code(link_start + shared.packed())
    except InvalidInput:
        # It is too large even for a link.
        return None


def _modules(code: Svg) -> float:
    """How many squares wide a code is, with its margin."""
    return float(code.partition('viewBox="')[2].split()[2])
