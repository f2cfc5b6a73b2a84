"""People apart from seats, who made each move, and notes about deleted tables."""

import json
from typing import Any

from alembic import op
from sqlalchemy import Column, Double, Integer, String, text

revision = "0002"
down_revision = "0001"

_BATCH = text("SELECT id, setup FROM tables WHERE id > :after ORDER BY id LIMIT 1000")
_WRITE = text("UPDATE tables SET setup = :setup WHERE id = :id")


def upgrade() -> None:
    op.add_column("log", Column("person", Integer))
    op.add_column("log", Column("bot", String(16)))
    op.create_table(
        "deletions",
        Column("credential", String(64), nullable=False),
        Column("game", String(32), nullable=False),
        Column("time", Double, nullable=False),
    )
    op.create_index("deletions_credential", "deletions", ["credential"])
    op.create_index("deletions_time", "deletions", ["time"])
    connection = op.get_bind()
    after = ""
    while batch := connection.execute(_BATCH, {"after": after}).all():
        connection.execute(_WRITE, [{"id": row.id, "setup": _with_people(json.loads(row.setup))} for row in batch])
        after = batch[-1].id


def _with_people(setup: dict[str, Any]) -> str:
    """A seat of the kind `human` held its person's name and devices."""
    # A link for a seat that its giver has left was void. From now on, a host's link for another's seat is valid.
    setup["links"] = [
        link
        for link in setup.get("links", [])
        if link["seat"] is None or link["giver"] in setup["seats"][link["seat"]].get("holders", [])
    ]
    setup["people"] = []
    for number, seat in enumerate(setup["seats"]):
        kind, devices = seat.pop("kind"), seat.pop("holders", [])
        if kind == "human":
            setup["people"].append({"name": seat.pop("name", ""), "devices": devices, "seat": number})
        elif kind != "open":
            seat["bot"] = kind
    return json.dumps(setup)
