"""The seas, teams and options of the training's games."""

from random import Random

from wasserspiele.games.meeresart.kernel.layout import Sea, new_sea
from wasserspiele.games.meeresart.player.random_boards import NumberedBoard, random_board
from wasserspiele.games.meeresart.player.team import MOST_FIGURES
from wasserspiele.games.meeresart.rules.board import MAX_FIELDS
from wasserspiele.games.meeresart.rules.options import FIGURES

SOLO_SHARE = 0.04
"""Of the games, this share is for one rescuer alone, whose values can be checked against the exact ones."""


def random_start(rng: Random, board: NumberedBoard, usual: float, *, crowds: bool) -> Sea:
    """A game's start, which has the default options with the probability `usual`, and else a few variants.

    Only with `crowds` may it have more rescuers than a bot would use.
    """
    varies = 0.0 if rng.random() < usual else 0.3
    players = rng.choice([1, 1, 1, 2, 2, 2, 3, 4, 4, 5])
    figures = rng.choice([1, 1, 2, 2, 3, 4, 5]) if rng.random() < 2 * varies else FIGURES[players]
    figures = figures if crowds else min(figures, MOST_FIGURES[players])
    if rng.random() < SOLO_SHARE:
        players = figures = 1
    swimmers = rng.randint(1, len(board.spots)) if rng.random() < varies / 2 else len(board.spots)
    if players * figures + swimmers >= len(board.links):
        return random_start(rng, board, 0.0, crowds=crowds)
    return new_sea(
        board.spots[:swimmers],
        players=players,
        figures=figures,
        launch=1 if players == 1 else rng.choice([1, 5, 6]) if rng.random() < varies else 4,
        one_die=rng.random() < varies,
        lifebuoy=rng.random() < varies,
        bad_total=rng.choice([7, 8]) if rng.random() < varies else 0,
    )


def some_board(rng: Random) -> NumberedBoard:
    usual = round(min(MAX_FIELDS, max(6, rng.lognormvariate(3.6, 0.55))))
    odd = rng.random() < 0.5
    fields = usual if rng.random() < (0.7 if odd else 0.9) else rng.randint(4, MAX_FIELDS)
    spots = rng.choice([2, 3, 5, 6, 8, 10, 10, 12, rng.randint(1, 30), rng.randint(1, 60)])
    return random_board(rng, fields, min(2 * fields // 3, spots), odd=odd)
