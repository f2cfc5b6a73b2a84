"""Uniformly random play."""

from wasserspiele.games.meeresart.kernel.layout import (
    DECLARE,
    ENCOUNTER,
    MOVE,
    OPENING,
    OVER,
    OWED,
    ROLL,
    Chart,
    Choices,
    Seas,
)
from wasserspiele.games.meeresart.kernel.play import (
    declarations,
    declare,
    free_moves,
    meet,
    move_as_owed,
    move_freely,
    owed_moves,
    roll_to_begin,
    take_roll,
    throw,
)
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
        if sea.phase == DECLARE:
            declare(sea, _any(choices, declarations(sea, choices), rng))
            left -= 1
        if sea.phase == ROLL and left > 0:
            take_roll(sea, throw(sea, rng))
            left -= 1
        if sea.phase == MOVE and left > 0:
            move_freely(chart, sea, _any(choices, free_moves(chart, sea, choices), rng))
            left -= 1
        while sea.phase != DECLARE and left > 0:
            if sea.phase == OWED:
                move_as_owed(sea, _any(choices, owed_moves(chart, sea, choices, sea.debts - 1), rng))
            elif sea.phase == ENCOUNTER:
                meet(chart, sea, throw(sea, rng))
            elif sea.phase == OPENING:
                roll_to_begin(sea, throw(sea, rng))
            else:
                break
            left -= 1
        if sea.phase == OVER:
            games += 1
            seas[1] = seas[0]
    return games


@inline
def _any(choices: Choices, count: int, rng: Rng) -> int:
    return int(choices.actions[below(rng, count)])
