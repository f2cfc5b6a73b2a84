"""A game as a PDF to print, cut and glue.

Python draws every picture and words every text. Typst, which gets them as data, lays out the pages.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

from wasserspiele.contracts.sheets import HEIGHT, WIDTH, Kit, Sheet, Step
from wasserspiele.contracts.teaching import Figure, Rulebook, Section
from wasserspiele.core.errors import InvalidInput
from wasserspiele.core.state import Json, State
from wasserspiele.core.validation import not_one_of
from wasserspiele.drawing import craft
from wasserspiele.drawing.svg import Svg, document
from wasserspiele.games import game_named
from wasserspiele.kit.fonts import FONT
from wasserspiele.kit.order import WHOLE, Order, pages_of_parts, sheets_of_parts
from wasserspiele.kit.pictures import for_typst
from wasserspiele.kit.typesetter import fit_to_fonts, typeset
from wasserspiele.locales import LANGUAGES, Words, words

PAPERS = {"a4": "a4", "letter": "us-letter"}
"""Typst's name for each."""
_COLUMN = 85
"""About how wide a picture in the rules is printed, in millimetres."""


def make_kit(
    start: State,
    *,
    looks: Sequence[str] = (),
    paper: str = "a4",
    lang: str = "de",
    outline: bool = False,
    large: bool = False,
    parts: Sequence[str] = WHOLE,
    sets: int = 1,
) -> bytes:
    """The PDF for games from this start, with these looks for its first seats.

    The same arguments give the same bytes, unless a board's name needs fonts of this computer.
    """
    game = game_named(start.game)
    order = Order(tuple(parts), sets)
    check_edition(paper, lang)
    for look in looks:
        if look not in game.looks:
            raise InvalidInput("looks", not_one_of(look, game.looks))
    t = words(lang)
    looks = tuple(dict.fromkeys((*looks, *game.looks)))
    kit = game.sheets.kit(start, looks, t, large=large)
    sheets = sheets_of_parts(game, kit, t)
    order.pages(pages_of_parts(kit, sheets))
    edition, missing = fit_to_fonts(kit.edition)
    content = _Content(t, outline, order).of(game.title, kit, sheets, game.rulebook(t, start, looks))
    content |= {
        "paper": PAPERS[paper],
        "lang": lang,
        "font": FONT,
        "edition": edition,
        "missing": missing_note(missing, t),
    }
    source = files(__name__).joinpath("kit.typ").read_text(encoding="utf-8")
    return typeset(source, {"kit": json.dumps(content)}, users_text=edition)


def count_pages(start: State, *, large: bool = False) -> dict[str, int]:
    """The pages of each part of the kit, for `Order.pages`. This needs no typesetter."""
    game, t = game_named(start.game), words("en")
    kit = game.sheets.kit(start, game.looks, t, large=large)
    return pages_of_parts(kit, sheets_of_parts(game, kit, t))


def check_edition(paper: str, lang: str) -> None:
    for key, value, allowed in (("paper", paper, PAPERS), ("lang", lang, LANGUAGES)):
        if value not in allowed:
            raise InvalidInput(key, not_one_of(value, allowed))


def missing_note(letters: int, t: Words) -> str:
    if not letters:
        return ""
    return t.plural(
        "The computer that made this kit has no font for {n} character of the name. A question mark stands in for it.",
        "The computer that made this kit has no font for {n} characters of the name. Question marks stand in for them.",
        letters,
    )


@dataclass(frozen=True)
class _Content:
    """Writes the data that `kit.typ` reads."""

    t: Words
    outline: bool
    order: Order

    def of(self, title: str, kit: Kit, sheets: dict[str, list[Sheet]], book: Rulebook) -> Json:
        t = self.t
        needs = t.plural("You need scissors, glue and a die", "You need scissors, glue and {n} dice", kit.dice)
        parts, sets = self.order.parts, self.order.sets
        chosen = {part: some for part, some in sheets.items() if part in parts}
        return {
            "title": title,
            "tagline": kit.tagline,
            "picture": self.picture(kit.picture, WIDTH),
            "accent": craft.INK if self.outline else kit.accent,
            "outline": self.outline,
            "facts": [kit.players, needs],
            "steps": [self.step(step) for step in (_printing(t, len(sheets["board"])), *kit.steps)],
            "contents": _contents(kit.board.title, chosen),
            "sheets": [self.sheet(sheet) for some in chosen.values() for sheet in some],
            "parts": parts,
            "sets": [t("Set {n} of {all}", n=n, all=sets) if sets > 1 else "" for n in range(1, sets + 1)],
            "rules_pages": kit.rules_pages,
            "size": [WIDTH, HEIGHT],
            "intro": book.intro,
            "rules": [self.section(section) for section in book.sections],
            "origins": dict(book.origins),
            "credits": book.credits,
            "aid": [self.section(section) for section in book.aid],
            "words": {
                "assembly": t("Before the first game"),
                "contents": t("In this kit"),
                "rules": t.within("kit", "Rules"),
                "aid": t.within("kit", "Player aid"),
                "cut": t("cut"),
                "fold": t("fold"),
                "glue": t("glue"),
                "ruler": t("Exactly 50 mm?"),
                "unmarked": t("No mark:"),
            },
        }

    def sheet(self, sheet: Sheet) -> Json:
        picture = self.picture(document((0, 0, WIDTH, HEIGHT), sheet.art), WIDTH)
        return {"title": sheet.title, "picture": picture, "is_cut": sheet.is_cut}

    def step(self, step: Step) -> Json:
        return {"title": step.title, "text": step.text, "picture": self.picture(step.picture, WIDTH / 3)}

    def section(self, section: Section) -> Json:
        blocks: list[dict[str, Any]] = [
            {"picture": self.picture(block.picture, _COLUMN), "caption": block.caption}
            if isinstance(block, Figure)
            else {"lead": block.lead, "sentences": [[each.text, each.origin] for each in block.sentences]}
            for block in section.blocks
        ]
        return {"title": section.title, "blocks": blocks}

    def picture(self, picture: Svg, width: float) -> Json:
        return for_typst(picture, width if self.outline else None)


def _contents(board: str, sheets: dict[str, list[Sheet]]) -> list[tuple[str, int]]:
    """Each title once, with the index of its first sheet."""
    titles = [board if part == "board" else sheet.title for part, some in sheets.items() for sheet in some]
    firsts: dict[str, int] = {}
    for index, title in enumerate(titles):
        firsts.setdefault(title, index)
    return list(firsts.items())


def _printing(t: Words, boards: int) -> Step:
    """The first step of every kit."""
    text = t("Print on one side at actual size (100%), on stiff paper if you can.")
    if boards > 1:
        more = t("Glue each of the board's {n} parts onto the grey edges with its number, mark on mark.", n=boards)
    else:
        more = t("The ruler at the foot of each sheet shows whether the size is right.")
    return Step(t.within("kit", "Print"), f"{text} {more}", _printed_sheets(boards > 1))


def _printed_sheets(tiled: bool) -> Svg:
    water = "#bfe6ee"
    if tiled:
        marks = "".join(f"M{x} {y}m-.9 0a.9.9 0 0 0 1.8 0a.9.9 0 0 0-1.8 0" for x in (24, 35) for y in (10, 26))
        return craft.step_picture(
            craft.drawn(craft.rectangle(5, 4, 23, 28), craft.GLUE),
            craft.drawn(craft.rectangle(5, 4, 19, 28), water),
            craft.drawn(craft.rectangle(35, 4, 19, 28), water),
            craft.drawn(marks),
            craft.caption("1", 14.5, 18, 7, bold=True),
            craft.caption("2", 44.5, 18, 7, bold=True),
            craft.arrow((38, 18), (32, 13), (26.5, 18)),
        )
    ticks = "".join(f"M{23 + 2.8 * tick:g} 30v-1.6" for tick in range(6))
    return craft.step_picture(
        craft.drawn(craft.rectangle(19, 5, 20, 26), transform="translate(-8 0) rotate(-10 30 18)"),
        craft.drawn(craft.rectangle(21, 5, 20, 26), transform="translate(8 0) rotate(10 30 18)"),
        craft.drawn(craft.rectangle(19, 3, 22, 30)),
        craft.drawn(craft.rectangle(21.5, 5.5, 17, 20), water),
        craft.caption("100 %", 30, 15.5, 4.6, bold=True),
        craft.drawn("M23 30h14" + ticks, "none"),
    )
