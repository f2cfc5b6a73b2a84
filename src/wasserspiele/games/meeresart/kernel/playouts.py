"""Uniformly random play."""

from wasserspiele.games.meeresart.kernel import layout, play
from wasserspiele.games.meeresart.kernel.layout import Chart, Choices, Seas
from wasserspiele.search.jit import inline, jit
from wasserspiele.search.rng import Rng, below


@jit
def play_randomly(chart: Chart, seas: Seas, choices: Choices, actions: int, rng: Rng) -> int:
    """Make so many actions on `seas[1]`, going back to `seas[0]` when a game is over. Return the games finished."""
    sea = seas[1]
    games = 0
    left = actions
    # The phases stand in the order of a turn, so that the processor foresees the branches.
    while left > 0:
        if sea.phase == layout.DECLARE:
            play.declare(sea, _any(choices, play.declarations(sea, choices), rng))
            left -= 1
        if sea.phase == layout.ROLL and left > 0:
            play.take_roll(sea, play.throw(sea, rng))
            left -= 1
        if sea.phase == layout.MOVE and left > 0:
            play.move_freely(chart, sea, _any(choices, play.free_moves(chart, sea, choices), rng))
            left -= 1
        while sea.phase != layout.DECLARE and left > 0:
            if sea.phase == layout.OWED:
                play.move_as_owed(sea, _any(choices, play.owed_moves(chart, sea, choices, sea.debts - 1), rng))
            elif sea.phase == layout.ENCOUNTER:
                play.meet(chart, sea, play.throw(sea, rng))
            elif sea.phase == layout.OPENING:
                play.roll_to_begin(sea, play.throw(sea, rng))
            else:
                break
            left -= 1
        if sea.phase == layout.OVER:
            games += 1
            seas[1] = seas[0]
    return games


@inline
def _any(choices: Choices, count: int, rng: Rng) -> int:
    return int(choices.actions[below(rng, count)])
