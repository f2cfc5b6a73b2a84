import hashlib
import json

from sqlalchemy import create_engine, select, update

from tests.support.service import HOST, beside
from tests.support.tables import plan
from wasserspiele.games.meeresart.rules import board
from wasserspiele.games.replay import replay
from wasserspiele.server.store import schema

FROZEN = {"archipelago": "1ce71d5c7abf", "lagoon": "e4effc3245c1", "open-sea": "652ea02aed48"}


def fingerprint(sea):
    return hashlib.sha256(json.dumps([sea.links, sea.spots]).encode()).hexdigest()[:12]


def test_a_shipped_board_keeps_its_fields_links_and_spots():
    """Records know it by name alone. A changed board needs a new name; only its drawing may move."""
    assert {name: fingerprint(board.shipped(name)) for name in board.shipped_names()} == FROZEN


def test_a_table_plays_on_its_own_copy_of_a_shipped_board(tmp_path):
    file, asked = tmp_path / "tables.sqlite", plan("human", game="meeresart", options={"board": "lagoon"})
    table = beside(file, lambda tables: tables.create(HOST, asked))
    assert beside(file, lambda tables: tables.record(table.id)).options["board"] == "lagoon"

    # As if an earlier release had shipped the lagoon with its spots the other way round.
    engine = create_engine(f"sqlite:///{file}")
    with engine.begin() as connection:
        options = json.loads(connection.scalar(select(schema.tables.c.options)))
        options["board"]["spots"].reverse()
        connection.execute(update(schema.tables).values(options=json.dumps(options)))
    engine.dispose()

    record = beside(file, lambda tables: tables.record(table.id))
    assert replay(record).last.board.spots == board.shipped("lagoon").spots[::-1]
