"""A set-up as a file: a position, read leniently."""

from wasserspiele.core.errors import InvalidInput
from wasserspiele.core.files import read_json
from wasserspiele.core.lenient import tidy
from wasserspiele.core.state import Json
from wasserspiele.games.entengruetze.rules.position import Position, from_position
from wasserspiele.locales import Phrase

MAX_BYTES = 50_000


def read_setup(data: bytes) -> Json:
    """The position in a file, with every key filled in."""
    return from_position(read_data(data)).position()


def read_data(data: bytes) -> Json:
    """The file's content as a strict position would spell it. It is not judged yet."""
    content = tidy(read_json(data, MAX_BYTES), Position)
    if not isinstance(content, dict) or "fields" in content or "actions" in content:
        raise InvalidInput("", Phrase("This file holds no set-up of Entengrütze."))
    return {"game": "entengruetze", **content}
