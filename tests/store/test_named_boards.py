import hashlib
import json

from wasserspiele.games.meeresart import board

FROZEN = {"archipelago": "1ce71d5c7abf", "lagoon": "e4effc3245c1", "open-sea": "652ea02aed48"}


def fingerprint(sea):
    return hashlib.sha256(json.dumps([sea.links, sea.spots]).encode()).hexdigest()[:12]


def test_a_shipped_board_keeps_its_fields_links_and_spots():
    """Stored tables and records know it by name alone. A changed board needs a new name; only its drawing may move."""
    assert {name: fingerprint(board.shipped(name)) for name in board.shipped_names()} == FROZEN
