"""Tables and log entries as rows of plain values, which is how every host stores them."""

from collections.abc import Mapping
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import from_json, to_json

from wasserspiele.games import GAMES
from wasserspiele.play.log import Entry
from wasserspiele.play.refusals import Refused, Unplayable
from wasserspiele.play.table import Moment, Setup, Table

Row = Mapping[Any, Any]
"""Values by the names of their columns."""

_SETUP = TypeAdapter(Setup)
_MOMENT = TypeAdapter(Moment)


def fixed_columns(table: Table) -> Row:
    """What is written once, when a table is made."""
    return {
        "id": table.id,
        "game": table.game.name,
        "rules": table.game.rules_version,
        "options": to_json(table.game.options_to_row(table.options)).decode(),
        "start": to_json(table.start_position).decode(),
        "created": table.changed,
    }


def changing_columns(table: Table) -> Row:
    return {
        "version": table.version,
        "revision": table.revision,
        "status": table.status,
        "changed": table.changed,
        "secret": table.secret,
        "setup": _SETUP.dump_json(table, exclude_defaults=True).decode(),
        "moment": _MOMENT.dump_json(table.moment).decode(),
    }


def is_playable(row: Row) -> bool:
    """A table is played by the rules with which it began, or not at all."""
    return row["game"] in GAMES and row["rules"] == GAMES[row["game"]].rules_version


def table_from(row: Row) -> Table:
    if not is_playable(row):
        raise Refused(Unplayable.OTHER_RULES, game=row["game"], version=row["rules"])
    game, moment = GAMES[row["game"]], moment_from(row["moment"])
    options = game.options_from_row(from_json(row["options"]))
    return Table(
        **vars(_SETUP.validate_json(row["setup"])),
        id=row["id"],
        options=options,
        start_position=from_json(row["start"]),
        secret=row["secret"],
        moment=moment,
        state=moment.state(game, options),
        version=row["version"],
        revision=row["revision"],
        changed=row["changed"],
    )


def moment_from(text: str) -> Moment:
    return _MOMENT.validate_json(text)


def entry_columns(entry: Entry) -> Row:
    return {**vars(entry), "moment": entry.moment and _MOMENT.dump_json(entry.moment).decode()}


def entry_from(row: Row) -> Entry:
    """The row may lack its moment, which only a reader of states needs."""
    moment = moment_from(row["moment"]) if row.get("moment") else None
    return Entry(row["version"], row["kind"], row["seat"], row["action"], row["ply"], row["person"], row["bot"], moment)
