"""What a link can hold: a set-up, a board of one's own, a position or a finished game.

Anyone may come to see a link, and it cannot be taken back. So it holds no name of a player, no key, and nothing that
tells rolls to come.
"""

import re
from dataclasses import dataclass
from typing import Literal
from urllib.parse import unquote

from pydantic import ConfigDict, Field

from wasserspiele.core.errors import InvalidInput
from wasserspiele.core.packing import pack, unpack
from wasserspiele.core.record import FORMAT, Dice, Record, RecordedSeat, read_record
from wasserspiele.core.state import Json
from wasserspiele.core.validation import Model, validate
from wasserspiele.games import game_named
from wasserspiele.locales import Phrase

Kind = Literal["set-up", "board", "position", "game"]

MAX_TITLE = 80
_WRAPPING = re.compile(r"[\s\u00ad\u200b]+|[.,;:!?)\]>\"'”“»«]+\s*\Z")
"""What mail and chats add: breaks inside a link, and punctuation after it."""


@dataclass(frozen=True)
class Shared:
    kind: Kind
    record: Record
    """Only that of a `game` has actions. The others say where a game starts, and who plays."""
    title: str = ""
    """The name of a board that does not hold its own."""

    def packed(self) -> str:
        """The text after a link's `#`. Raises `InvalidInput` if it would be too long."""
        data = {"kind": self.kind, "title": self.title, **_anonymous(self.record).data()}
        del data["format"]
        return pack({key: value for key, value in data.items() if value not in ("", [])})


class _Heading(Model):
    model_config = ConfigDict(extra="ignore")

    kind: Kind
    title: str = Field("", max_length=MAX_TITLE)


def shared_start(kind: Kind, position: Json, title: str = "") -> Shared:
    """A board or a position. Raises `InvalidInput` unless a game can start there."""
    game = game_named(position.get("game", ""))
    start = game.from_position(position)
    # A board leaves open all that its editor leaves open. The others fix every option.
    options = position.get("options", {}) if kind == "board" else start.position()["options"]
    usual = game.new(options)
    placed = {key: value for key, value in start.position().items() if key not in ("game", "options")}
    record = Record(
        format=FORMAT, game=game.name, options=options, start=None if start == usual else placed, actions=[]
    )
    return Shared(kind, record, title.strip()[:MAX_TITLE])


def shared_game(record: Record) -> Shared:
    if record.result is None:
        raise InvalidInput("", Phrase("Only a finished game can be shared whole. Share its position instead."))
    return Shared("game", record)


def read_link(link: str) -> Shared:
    """From a whole link of any host, or its end alone. Whether the game can be played is for `games.replay` to say."""
    data = unpack(_WRAPPING.sub("", unquote(link).rpartition("#")[2]))
    heading = validate(_Heading, data)
    record = read_record({"format": FORMAT, "actions": [], **data})
    if heading.kind != "game":
        record = record.model_copy(update={"actions": [], "advised": None, "result": None})
    return Shared(heading.kind, _anonymous(record), heading.title)


def _anonymous(record: Record) -> Record:
    """Without the players' names, and without the dice's secret and its hash."""

    def seat(given: RecordedSeat) -> RecordedSeat:
        substitutes = given.substitutes and [each.model_copy(update={"name": ""}) for each in given.substitutes]
        return RecordedSeat(kind=given.kind, look=given.look, substitutes=substitutes)

    dice = record.dice and Dice(**record.dice.model_dump(exclude={"hash", "secret"}))
    return record.model_copy(update={"seats": record.seats and list(map(seat, record.seats)), "dice": dice})
