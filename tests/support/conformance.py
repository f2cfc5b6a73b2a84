"""The games that the conformance suite plays, and the wrong actions that it tries."""

from functools import cache
from itertools import product

import wasserspiele as ws
from tests.support.matches import MATCHES, play
from wasserspiele.games import GAMES

_LISTED = {name for name, _ in MATCHES}
ALL_MATCHES = MATCHES + [
    (name, {"players": players}) for name, game in GAMES.items() if name not in _LISTED for players in game.players
]
"""A game that has no options in `MATCHES` is played once for each number of players."""


@cache
def line(index):
    game, options = ALL_MATCHES[index]
    return list(play(ws.new_game(game, **options), seed=index))


@cache
def pond_actions():
    fields = [x + y for x, y in product("abcdefgh", "12345678")]
    moves = [origin + sign + target for origin, sign, target in product(fields, "->", fields)]
    return ["pass", *moves, *(f"{colour}@{at}" for colour, at in product(("red", "green", "blue", "yellow"), fields))]


def near_misses(state, rng):
    """Well-formed actions: all of #meeresart's, and of the pond's many those that come closest, with some others."""
    if state.game == "meeresart":
        rolls = [f"roll:{a}" for a in range(1, 7)] + ["roll:1+1", "roll:3+5"]
        names = [rescuer.name for rescuer in state.rescuers[:6]] + ["E5"]
        return ["alone", "together", "pass", *rolls, *map(">".join, product(names, [*state.board.order, "nowhere"]))]
    if state.game != "entengruetze":
        return []
    starts = tuple({action[:3] for action in state.legal_actions()} | {"pass"})
    return [action for action in pond_actions() if action.startswith(starts)] + rng.sample(pond_actions(), 30)
