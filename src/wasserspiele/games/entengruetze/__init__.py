"""Entengrütze: a tactical pond game for 2–4."""

from wasserspiele.contracts.game import Game
from wasserspiele.games.entengruetze.rules.options import Options
from wasserspiele.games.entengruetze.rules.position import from_position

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
