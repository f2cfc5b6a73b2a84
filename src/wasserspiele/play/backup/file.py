"""The file's format, and reading it. A file may be cut into parts, each of which is a whole file too."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from wasserspiele.core.errors import InvalidInput, quote
from wasserspiele.core.state import Json
from wasserspiele.core.validation import Model, check_seat, not_one_of, one_per_seat, under, validate
from wasserspiele.games import game_named
from wasserspiele.games.replay import replay, start_of
from wasserspiele.locales import Phrase
from wasserspiele.play import documents
from wasserspiele.play.backup.tables import SavedTable
from wasserspiele.play.documents import Document
from wasserspiele.play.limits import Limits
from wasserspiele.play.logbook.finished import FinishedGame
from wasserspiele.play.names import check_look, clean_name
from wasserspiele.play.progress import check_key, text_of

VERSION = 1
_GAME_KEY = re.compile(r"[A-Za-z0-9_-]{1,32}\.[A-Za-z0-9_-]{8}")


class _File(Model):
    backup: int
    """The format's version."""
    tables: dict[str, Any] = {}
    """By id."""
    progress: dict[str, dict[str, Any]] = {}
    """By kind and key."""
    browser: dict[str, str] = {}
    """What the browser's local storage holds. Only the page's script uses it."""


@dataclass(frozen=True)
class Backup:
    tables: dict[str, SavedTable]
    games: dict[str, FinishedGame]
    documents: list[tuple[str, Document]]
    """All others, each with its key."""


def saved_kinds() -> dict[str, type[Document]]:
    kinds: dict[str, type[Document]] = {FinishedGame.kind: FinishedGame, **documents.kinds()}
    return {name: kind for name, kind in sorted(kinds.items()) if kind.is_saved}


def written(tables: dict[str, SavedTable], kind: str = "", texts: Iterable[tuple[str, str]] = ()) -> Json:
    """A file with these tables, or with these stored documents of one kind."""
    progress = {key: json.loads(text) for key, text in texts}
    return {
        "backup": VERSION,
        "tables": {key: table.model_dump(mode="json", exclude_defaults=True) for key, table in tables.items()},
        "progress": {kind: progress} if progress else {},
    }


def read_backup(data: object, limits: Limits) -> Backup:
    """Check a file's form. Whether its moves are legal is for `check_moves` and `rebuilt` to say."""
    _check_version(data)
    file, kinds = validate(_File, data), saved_kinds()
    backup = Backup({}, {}, [])
    for key, table in file.tables.items():
        with under(f"tables.{quote(key)[1:-1]}"):
            backup.tables[key] = validate(SavedTable, table)
    for name, entries in file.progress.items():
        if name not in kinds:
            raise InvalidInput("progress", not_one_of(name, kinds))
        for key, entry in entries.items():
            with under(f"progress.{name}.{quote(key)[1:-1]}"):
                check_key(key)
                document = validate(kinds[name], entry)
                if len(text_of(document)) > limits.document_bytes:
                    raise InvalidInput(
                        "", Phrase("is larger than the limit of {limit} kB", limit=limits.document_bytes // 1000)
                    )
                if isinstance(document, FinishedGame):
                    backup.games[key] = _checked(key, document, limits)
                else:
                    backup.documents.append((key, document))
    return backup


def check_moves(games: dict[str, FinishedGame]) -> None:
    for key, game in games.items():
        with under(f"progress.{game.kind}.{key}.record"):
            if game.record:
                replay(game.record)


def _check_version(data: object) -> None:
    """It comes first, since a later version may differ in any other key."""
    if isinstance(data, dict) and "actions" in data:
        cause = Phrase("This file is the record of one game. Open it from the start page, with “Open a saved game”.")
        raise InvalidInput("", cause)
    if not isinstance(data, dict) or "backup" not in data:
        raise InvalidInput("", Phrase("This file is no backup from wasserspiele."))
    if type(data["backup"]) is int and data["backup"] != VERSION:
        cause = Phrase(
            "is {found}, but this version of wasserspiele reads format {known}", found=data["backup"], known=VERSION
        )
        raise InvalidInput("backup", cause)


def _checked(key: str, finished: FinishedGame, limits: Limits) -> FinishedGame:
    """With its names cut to the length that this host takes."""
    if not _GAME_KEY.fullmatch(key):
        raise InvalidInput("key", Phrase("cannot be {value}", value=quote(key)))
    listing, record, seats = finished.listing, finished.record, []
    with under("listing"):
        game = game_named(listing.game)
        for number, seat in enumerate(listing.seats):
            check_look(f"seats[{number}].look", seat.look, game)
            name = clean_name(f"seats[{number}].name", seat.name[: limits.name_length], limits)
            seats.append(seat.model_copy(update={"name": name}))
        for number, place in enumerate(listing.mine):
            check_seat(f"mine[{number}]", place, len(seats))
    if record:
        with under("record"):
            if record.game != listing.game:
                raise InvalidInput("game", not_one_of(record.game, [listing.game]))
            players = start_of(record).players
        one_per_seat("listing.seats", seats, players)
    return finished.model_copy(update={"listing": listing.model_copy(update={"seats": seats})})
