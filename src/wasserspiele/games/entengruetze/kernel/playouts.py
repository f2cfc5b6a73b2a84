"""Uniformly random play. An action is drawn from a fixed set until it is legal, which is faster than listing them."""

import numpy as np

from wasserspiele.games.entengruetze.kernel.layout import (
    FIELD,
    FOOD,
    INNER,
    NONE,
    OCCUPANT,
    PASS,
    SIDE,
    WEAKER,
    WINNER,
    Numbers,
    Pond,
    at,
    copy,
    put,
)
from wasserspiele.games.entengruetze.kernel.play import (
    drive,
    in_line,
    missing_food,
    move,
    moves,
    step,
    takes_food,
    target,
)
from wasserspiele.search.jit import inline, jit
from wasserspiele.search.rng import Rng, below, bits


@jit
def play_randomly(start: Pond, pond: Pond, actions: int, rng: Rng, spare: Numbers) -> int:
    """Make so many actions on `pond`, going back to `start` when a game is over. Return the games finished."""
    games = 0
    while actions > 0:
        if at(pond, WINNER) != NONE:
            copy(start, pond)
        if at(pond, WEAKER) != NONE:
            drive(pond, _random_drive(pond, rng))
            actions -= 1
        elif missing_food(pond) != NONE:
            place_food(pond, rng)
            actions -= 1
        else:
            actions -= _random_steps(pond, actions, rng, spare)
        games += at(pond, WINNER) != NONE
    return games


@inline
def place_food(pond: Pond, rng: Rng) -> None:
    field = at(INNER, below(rng, len(INNER)))
    while not takes_food(pond, field):
        field = at(INNER, below(rng, len(INNER)))
    put(pond, FOOD + missing_food(pond), field)


@inline
def _random_drive(pond: Pond, rng: Rng) -> int:
    tussle = at(pond, FIELD + at(pond, WEAKER))
    while True:
        field = in_line(tussle, below(rng, 2 * SIDE))
        if at(pond, OCCUPANT + field) == NONE:
            return field


@inline
def _random_steps(pond: Pond, most: int, rng: Rng, spare: Numbers) -> int:
    """Step until something else is due or one random word, which holds 16 draws, is used up. Return the steps made."""
    word = bits(rng)
    made = 0
    for _ in range(16):
        action = int(np.int64(word & np.uint64(15)))
        word >>= np.uint64(4)
        field = target(pond, action)
        if field != NONE:
            made += 1
            if not step(pond, action, field) or made == most:
                break
    if made == 0 and moves(pond, spare) == 1 and spare[0] == PASS:
        move(pond, spare[0])
        return 1
    return made
