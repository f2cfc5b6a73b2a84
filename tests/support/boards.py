"""A small board and a set-up, as clean files hold them, and a board at the limits."""

from wasserspiele.games.meeresart.rules.board import MAX_FIELDS

BAY = {
    "name": "Große Möwenbucht",
    "size": [210, 297],
    "boat": {"x": 105, "y": 40.5},
    "fields": [
        {"id": "a1", "x": 60, "y": 100},
        {"id": "möwe", "x": 105.25, "y": 150},
        {"id": "3", "x": 150, "y": 100},
        {"id": "süd-riff", "x": 105, "y": 220},
    ],
    "paths": [["boat", "a1", "möwe", "3", "boat"], ["möwe", "süd-riff"]],
    "spots": ["süd-riff", "3"],
}
SETUP = {
    "game": "entengruetze",
    "options": {"players": 2, "goal": [40, 60], "each_step": "marker", "driven_eats": False},
    "animals": [
        {"red": "a1", "green": "h6", "blue": "d1", "yellow": "e8"},
        {"red": "a6", "green": "h3", "blue": "e1", "yellow": "c5"},
    ],
}


def ocean(count=MAX_FIELDS, columns=14):
    """A grid of fields, each linked to its neighbours."""
    ids = [f"f{n}" for n in range(count)]
    rows = [ids[first : first + columns] for first in range(0, count, columns)]
    return {
        "name": "Ozean",
        "size": [420, 594],
        "boat": {"x": 210, "y": 45},
        "fields": [{"id": name, "x": 28 + n % columns * 28, "y": 95 + n // columns * 28} for n, name in enumerate(ids)],
        "paths": [["boat", ids[columns // 2]], *rows, *(ids[first::columns] for first in range(columns))],
        "spots": ids[20::25],
    }
