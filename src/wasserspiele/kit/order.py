"""Which parts of a kit are printed and how often, and how many pages that makes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from wasserspiele.contracts.game import Game
from wasserspiele.contracts.sheets import Kit, Sheet
from wasserspiele.core.errors import InvalidInput
from wasserspiele.core.validation import not_one_of
from wasserspiele.kit.tiling import spread
from wasserspiele.locales import Phrase, Words

WHOLE = ("assembly", "board", "pieces", "rules", "aid")
PARTS = (*WHOLE, "blank")
ONCE = ("assembly", "rules")
"""One of each serves all sets."""
MOST_SETS = 40
MOST_PAGES = 200


@dataclass(frozen=True)
class Order:
    parts: tuple[str, ...] = WHOLE
    sets: int = 1

    def __post_init__(self) -> None:
        for part in self.parts or ("",):
            if part not in PARTS:
                raise InvalidInput("parts", not_one_of(part, PARTS))
        if not 1 <= self.sets <= MOST_SETS:
            raise InvalidInput("sets", Phrase("must be from 1 to {most}, not {value}", most=MOST_SETS, value=self.sets))

    def pages(self, of_parts: Mapping[str, int]) -> int:
        """`of_parts` comes from `pages_of_parts`. Raises `InvalidInput` for an order that cannot be printed."""
        for part in self.parts:
            if not of_parts[part]:
                raise InvalidInput("parts", not_one_of(part, [each for each in PARTS if of_parts[each]]))
        pages = sum(of_parts[part] * (1 if part in ONCE else self.sets) for part in set(self.parts))
        if pages > MOST_PAGES:
            cause = Phrase(
                "That makes {n} pages, but one PDF has at most {most}. Choose fewer sets, and print it twice.",
                n=pages,
                most=MOST_PAGES,
            )
            raise InvalidInput("", cause)
        return pages


def sheets_of_parts(game: Game[Any], kit: Kit, t: Words) -> dict[str, list[Sheet]]:
    """The parts that Python draws whole, in the order in which they are printed."""
    blank = game.sheets.blank(t)
    return {"board": spread(kit.board, t), "pieces": list(kit.parts), "blank": [blank] if blank else []}


def pages_of_parts(kit: Kit, sheets: Mapping[str, list[Sheet]]) -> dict[str, int]:
    return {"assembly": 1, "rules": kit.rules_pages, "aid": 1} | {part: len(some) for part, some in sheets.items()}
