"""A game written down: the format of downloads, and of `wasserspiele replay`."""

import re
from typing import Any, Literal

from pydantic import ConfigDict, Field, SerializerFunctionWrapHandler, field_validator, model_serializer

from wasserspiele.core.errors import InvalidInput, quote
from wasserspiele.core.state import Json
from wasserspiele.core.validation import Model, validate
from wasserspiele.locales import Phrase

FORMAT = 1


class _Part(Model):
    """Later versions may add keys without a new format number."""

    model_config = ConfigDict(extra="ignore")


class Substitute(_Part):
    """Somebody else who made a seat's moves, from `actions[first]` to `actions[last]`."""

    kind: str
    name: str = ""
    first: int = Field(ge=0)
    last: int = Field(ge=0)


class RecordedSeat(_Part):
    kind: str = "human"
    name: str = ""
    look: str | None = None
    substitutes: list[Substitute] | None = None

    def player_of(self, index: int) -> "RecordedSeat | Substitute":
        """Who played this seat when `actions[index]` was made."""
        return next((each for each in self.substitutes or () if each.first <= index <= each.last), self)


class Result(_Part):
    winners: list[int]
    resigned: int | None = None
    """The seat whose resignation ended the game before the rules did."""


class Dice(_Part):
    """Where the rolls came from. The first `imported` were taken over from another record, the rest from `source`."""

    source: Literal["seeded", "entered"]
    imported: int = Field(0, ge=0)
    undone: int = Field(0, ge=0)
    """How many rolls were taken back. Seeded ones came again, so the players knew them in advance."""
    hash: str | None = None
    secret: str | None = None
    public: bool | None = None
    """True if anyone could work out the secret beforehand, as for a day's challenge."""

    @field_validator("hash", "secret")
    @classmethod
    def _hexadecimal(cls, value: str | None) -> str | None:
        if value is not None and not re.fullmatch("[0-9a-fA-F]{64}", value):
            raise InvalidInput("", Phrase("must be 64 hexadecimal digits, not {value}", value=quote(value)))
        return value and value.lower()

    # A type for the result would replace the fields in the API's schema.
    @model_serializer(mode="wrap")
    def _without_empty_public(self, dump: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]
        """Other dice keep exactly the keys that they have in release 1.0."""
        return {key: value for key, value in dump(self).items() if key != "public" or value is not None}


class Record(_Part):
    format: int
    game: str
    rules: int | None = Field(None, ge=1)
    options: dict[str, Any]
    start: dict[str, Any] | None = None
    seats: list[RecordedSeat] | None = None
    scenery: list[str] | None = None
    hints: bool | None = None
    """Whether the table allowed hints, if that is not what its seats would get by default."""
    actions: list[str]
    advised: list[int] | None = None
    """The places in `actions` of the moves that followed a hint."""
    result: Result | None = None
    dice: Dice | None = None

    def data(self) -> Json:
        """The record as JSON-ready data."""
        return self.model_dump(exclude_none=True)


def read_record(data: object) -> Record:
    """Check the form of a record. Whether its actions are legal is for `games.replay` to say."""
    # The number comes first, since a later format may differ in any other key.
    number = data.get("format") if isinstance(data, dict) else None
    if type(number) is int and number != FORMAT:
        cause = Phrase("is {found}, but this version of wasserspiele reads format {known}", found=number, known=FORMAT)
        raise InvalidInput("format", cause)
    return validate(Record, data)
