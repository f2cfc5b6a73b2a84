"""All that can be asked of a table. A `version` is that of the position which the sender saw."""

from typing import Annotated, Literal

from pydantic import Field

from wasserspiele.core.validation import Model
from wasserspiele.play.table import BotKind


class Identified(Model):
    id: str = Field("", max_length=64)
    """Chosen at random by the sender. Whatever a device sends again under the same id is done only once."""


class Act(Identified):
    """Make a move."""

    verb: Literal["act"] = "act"
    version: int
    action: str


class EnterRoll(Identified):
    """Tell what the table's own dice show."""

    verb: Literal["enter_roll"] = "enter_roll"
    version: int
    faces: list[Annotated[int, Field(ge=1, le=6)]] = Field(min_length=1, max_length=16)


class TakeBack(Identified):
    """Take back the sender's last choice and all since. If people on other devices play too, this asks them."""

    verb: Literal["take_back"] = "take_back"
    version: int


class AnswerTakeback(Identified):
    """Answer the request for the log's entry `entry`. Whoever asked withdraws it by not agreeing."""

    verb: Literal["answer_takeback"] = "answer_takeback"
    entry: int
    agree: bool


class Claim(Identified):
    """Take an open seat, by default the first, with the invitation's key. A host needs no key."""

    verb: Literal["claim"] = "claim"
    key: str = ""
    seat: int | None = None
    name: str = ""
    look: str | None = None


class Leave(Identified):
    """Open a seat for someone else: one's own or, as a host, that of a person who is away."""

    verb: Literal["leave"] = "leave"
    seat: int


class Resign(Identified):
    """This ends a game of two rivals. In any other, a bot takes the seat for good."""

    verb: Literal["resign"] = "resign"
    seat: int


class HandToBot(Identified):
    """Let a bot stand in: for one's own seat or, as a host, for an open one or for a person who is away."""

    verb: Literal["hand_to_bot"] = "hand_to_bot"
    seat: int


class DismissBot(Identified):
    """End a bot's standing in: for one's own seat or, as a host, for an open one."""

    verb: Literal["dismiss_bot"] = "dismiss_bot"
    seat: int


class OfferLink(Identified):
    """Make a private link: for one's own seat or, as a host, for that of a person who is away."""

    verb: Literal["offer_link"] = "offer_link"
    id: str = Field(min_length=16, max_length=64)
    """The link's key follows from it."""
    seat: int


class FollowLink(Identified):
    verb: Literal["follow_link"] = "follow_link"
    key: str


class SetHints(Identified):
    verb: Literal["set_hints"] = "set_hints"
    on: bool


class NoteHint(Identified):
    """Remember that a seat was given a hint."""

    seat: int
    advised: tuple[int, str] | None = None
    """The ply at which it was given, and its action."""


class StopWaiting(Identified):
    """Let `easy` move for the other bots until their engine is ready."""

    verb: Literal["stop_waiting"] = "stop_waiting"


class NoteRematch(Identified):
    """Point a finished table to the one at which its people play again."""

    table: str


class BotMove(Identified):
    """A bot's answer. `level` is the one that chose, which may be weaker than the seat's."""

    version: int
    action: str
    level: BotKind


PageCommand = (
    Act
    | EnterRoll
    | TakeBack
    | AnswerTakeback
    | Claim
    | Leave
    | Resign
    | HandToBot
    | DismissBot
    | OfferLink
    | FollowLink
    | SetHints
    | StopWaiting
)
"""What a page may send. The other commands come only from our own code."""

Command = PageCommand | NoteHint | NoteRematch | BotMove
