"""#meeresart on paper: the board, the figures, and a deck for those aboard."""

from collections.abc import Iterator, Sequence

from wasserspiele.contracts.sheets import Kit, Sheet, Sheets, SmallBoard
from wasserspiele.drawing import craft
from wasserspiele.drawing.strokes import at
from wasserspiele.drawing.svg import Svg, el
from wasserspiele.games.meeresart.rules.board import Board, shipped
from wasserspiele.games.meeresart.rules.options import DEFAULT_BOARD
from wasserspiele.games.meeresart.rules.state import SeaState
from wasserspiele.games.meeresart.sheets.blank import blank_sea
from wasserspiele.games.meeresart.sheets.board import poster, shrunk_poster
from wasserspiele.games.meeresart.sheets.deck import deck, logbook
from wasserspiele.games.meeresart.sheets.pictures import steps, title_picture
from wasserspiele.games.meeresart.sheets.pieces import column, rescuer_strip, swimmer_strip
from wasserspiele.games.meeresart.view.wording import colour
from wasserspiele.games.meeresart.voyage.legs import board_title
from wasserspiele.locales import Words

FIGURES_PER_LOOK = 5
_COLUMNS = (6.0, 71.5, 137.0)
BLOCKS = tuple((x, y) for y in (9.0, 133.0) for x in _COLUMNS)
"""Where each colour's strips begin."""
_BESIDE_DECK = 12
"""How many people in the water fit on the deck's sheet."""
_PER_SHEET = 30
"""How many fit on each further sheet."""


class SeaSheets(Sheets[SeaState]):
    def kit(self, start: SeaState, looks: Sequence[str], t: Words, *, large: bool) -> Kit:
        board = start.options.board
        people = [swimmer_strip(number) for number in range(len(board.spots))]
        title = t("People in the water")
        return Kit(
            tagline=t("Nobody stays in the water: bring everyone aboard, together."),
            edition=_edition(board, t),
            picture=title_picture(looks),
            accent="#1f6f96",
            players=t.plural("For one player", "For 1 to {n} players, as one team", start.options.most_players),
            dice=1 if start.options.one_die else 2,
            steps=steps(t),
            board=poster(board, t.within("kit", "Board"), large=large),
            parts=(
                Sheet(t.within("kit", "Figures"), _rescuers(looks, t)),
                Sheet(t("Deck, people, logbook"), _deck_sheet(people[:_BESIDE_DECK], t)),
                *(
                    Sheet(title, el("g", _in_columns(people[first : first + _PER_SHEET], top=8)))
                    for first in range(_BESIDE_DECK, len(people), _PER_SHEET)
                ),
            ),
        )

    def blank(self, t: Words) -> Sheet:
        return Sheet(t("Draw your own sea"), blank_sea(t), is_cut=False)

    def small_board(self, start: SeaState, width: float, height: float, t: Words) -> SmallBoard:
        board = start.options.board
        drawn, fits = shrunk_poster(board, _title(board, t), width, height)
        facts = (
            t.plural("{n} field", "{n} fields", len(board.fields)),
            t.plural("{n} numbered spot", "{n} numbered spots", len(board.spots)),
        )
        warning = t("The kit's figures are too large for these fields. Use beads, or print this sea as a kit.")
        return SmallBoard(drawn, ", ".join(facts), "" if fits else warning)


def _edition(board: Board, t: Words) -> str:
    if board == shipped(DEFAULT_BOARD) or not board.name.strip():
        return ""
    return t("Board: {name}", name=_title(board, t))


def _title(board: Board, t: Words) -> str:
    titles = {"lagoon": t("Lagoon"), DEFAULT_BOARD: t("Open sea"), "archipelago": t("Archipelago")}
    return next((title for name, title in titles.items() if board == shipped(name)), board_title(board, t))


def _rescuers(looks: Sequence[str], t: Words) -> Svg:
    return el(
        "g",
        (
            at(
                *corner,
                craft.caption(colour(look, t), 2, -4, 3.6, "start", bold=True),
                column([rescuer_strip(look, number) for number in range(FIGURES_PER_LOOK)]),
            )
            for corner, look in zip(BLOCKS, looks, strict=True)
        ),
    )


def _deck_sheet(people: Sequence[Svg], t: Words) -> Svg:
    return el(
        "g",
        at(3, 1, deck(t)),
        craft.caption(t("People in the water"), 8, 95, 3.6, "start", bold=True),
        _in_columns(people, top=99),
        craft.caption(t("Logbook"), 3, 195, 3.6, "start", bold=True),
        at(3, 199, logbook(t)),
    )


def _in_columns(strips: Sequence[Svg], top: float) -> Iterator[Svg]:
    for place, x in enumerate(_COLUMNS):
        if some := strips[place :: len(_COLUMNS)]:
            yield at(x, top, column(some))


SHEETS = SeaSheets()
