"""Entengrütze: a tactical pond game for 2–4."""

from wasserspiele.games.entengruetze.options import Options
from wasserspiele.games.entengruetze.position import from_position
from wasserspiele.games.game import Game

GAME = Game(
    name="entengruetze",
    title="Entengrütze",
    rules_version=1,
    players=range(2, 5),
    cooperative=False,
    looks=("frog", "duck", "stork", "carp"),
    from_position=from_position,
    options_model=Options,
)
