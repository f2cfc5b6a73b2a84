"""A record as a file, read leniently."""

import unicodedata
from typing import Any

from wasserspiele.core.errors import InvalidInput
from wasserspiele.core.files import put, read_json
from wasserspiele.core.lenient import folded, tidy
from wasserspiele.core.record import Record, read_record
from wasserspiele.core.state import Json
from wasserspiele.core.validation import under
from wasserspiele.games import GAMES
from wasserspiele.locales import Phrase

_AS_WRITTEN = ("actions", "scenery")
"""The keys whose values are not tidied, because capitals matter in them."""


def open_record(data: bytes) -> Record:
    """The record in a file. Whether its actions are legal is for `games.replay` to say."""
    content = normalised(read_json(data))
    if not isinstance(content, dict) or not {"format", "actions"} & set(map(folded, content)):
        raise InvalidInput("", Phrase("This file holds no record of a game."))
    record: Json = {}
    for spelling, value in content.items():
        with under(key := folded(spelling)):
            put(record, key, value)
    record |= tidy({key: value for key, value in record.items() if key not in _AS_WRITTEN}, Record, prose=("name",))
    if "options" in record and (game := GAMES.get(str(record.get("game")))):
        with under("options"):
            record["options"] = tidy(record["options"], game.options_model)
    return read_record(record)


def normalised(value: Any) -> Any:
    """The value with texts trimmed and their umlauts composed, and with 3.0 as 3, at any depth."""
    if isinstance(value, dict):
        return {key: normalised(entry) for key, entry in value.items()}
    if isinstance(value, list):
        return [normalised(entry) for entry in value]
    if isinstance(value, str):
        return unicodedata.normalize("NFC", value).strip()
    return int(value) if isinstance(value, float) and value.is_integer() else value
