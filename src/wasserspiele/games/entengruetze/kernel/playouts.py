"""Uniformly random play. An action is drawn from a fixed set until it is legal, which is faster than listing them."""

import numpy as np

from wasserspiele.games.entengruetze.kernel import layout, play
from wasserspiele.games.entengruetze.kernel.layout import NONE, Numbers, Pond, at, put
from wasserspiele.search.jit import inline, jit
from wasserspiele.search.rng import Rng, below, bits


@jit
def play_randomly(start: Pond, pond: Pond, actions: int, rng: Rng, spare: Numbers) -> int:
    """Make so many actions on `pond`, going back to `start` when a game is over. Return the games finished."""
    games = 0
    while actions > 0:
        if at(pond, layout.WINNER) != NONE:
            layout.copy(start, pond)
        if at(pond, layout.WEAKER) != NONE:
            play.drive(pond, _random_drive(pond, rng))
            actions -= 1
        elif play.missing_food(pond) != NONE:
            place_food(pond, rng)
            actions -= 1
        else:
            actions -= _random_steps(pond, actions, rng, spare)
        games += at(pond, layout.WINNER) != NONE
    return games


@inline
def place_food(pond: Pond, rng: Rng) -> None:
    field = at(layout.INNER, below(rng, len(layout.INNER)))
    while not play.takes_food(pond, field):
        field = at(layout.INNER, below(rng, len(layout.INNER)))
    put(pond, layout.FOOD + play.missing_food(pond), field)


@inline
def _random_drive(pond: Pond, rng: Rng) -> int:
    tussle = at(pond, layout.FIELD + at(pond, layout.WEAKER))
    while True:
        field = play.in_line(tussle, below(rng, 2 * layout.SIDE))
        if at(pond, layout.OCCUPANT + field) == NONE:
            return field


@inline
def _random_steps(pond: Pond, most: int, rng: Rng, spare: Numbers) -> int:
    """Step until something else is due or one random word, which holds 16 draws, is used up. Return the steps made."""
    word = bits(rng)
    made = 0
    for _ in range(16):
        action = int(np.int64(word & np.uint64(15)))
        word >>= np.uint64(4)
        field = play.target(pond, action)
        if field != NONE:
            made += 1
            if not play.step(pond, action, field) or made == most:
                break
    if made == 0 and play.moves(pond, spare) == 1 and spare[0] == layout.PASS:
        play.move(pond, spare[0])
        return 1
    return made
