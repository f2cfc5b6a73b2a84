"""#meeresart: a co-operative rescue game for 1–5."""

from wasserspiele.contracts.game import Game
from wasserspiele.games.meeresart.rules.options import OptionsData, embed_board, name_board
from wasserspiele.games.meeresart.rules.position import from_position

GAME = Game(
    name="meeresart",
    title="#meeresart",
    rules_version=1,
    players=range(1, 6),
    cooperative=True,
    looks=("red", "yellow", "green", "blue", "purple", "orange"),
    from_position=from_position,
    options_model=OptionsData,
    options_to_row=embed_board,
    options_from_row=name_board,
)
