"""#meeresart: a co-operative rescue game for 1–5."""

from wasserspiele.games.game import Game
from wasserspiele.games.meeresart.position import from_position

GAME = Game(
    name="meeresart",
    title="#meeresart",
    rules_version=1,
    players=range(1, 6),
    cooperative=True,
    looks=("red", "yellow", "green", "blue", "purple", "orange"),
    from_position=from_position,
)
