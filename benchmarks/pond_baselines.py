"""Plain players of Entengrütze to measure ours against. Both also work as bots of the lab."""

from random import Random

import numba
import numpy as np

from wasserspiele.games.entengruetze.kernel import layout, play
from wasserspiele.games.entengruetze.kernel.convert import action_text, to_kernel
from wasserspiele.games.entengruetze.kernel.layout import Numbers, Pond, at, x_of, y_of
from wasserspiele.games.entengruetze.rules import rules
from wasserspiele.games.entengruetze.rules.pond import FIELDS
from wasserspiele.games.entengruetze.rules.state import PondState

PLIES = 4
WON = 10_000.0


class Nearest:
    """Steps toward the nearest food that matches one of its animals, whatever the meal is worth. Drives at random."""

    def __init__(self, seed: int) -> None:
        self._rng = Random(seed)

    def choose(self, state: PondState) -> str:
        actions = state.legal_actions()
        if rules.tussle(state) or len(actions) == 1:
            return self._rng.choice(actions)

        def way(step: str) -> tuple[bool, int, float]:
            origin, target = (FIELDS[name] for name in step.split("-"))
            food = state.food[state.animals[state.turn].index(origin)] or origin
            before, after = (abs(field.x - food.x) + abs(field.y - food.y) for field in (origin, target))
            return after > before, after, self._rng.random()

        return min(actions, key=way)


class AlphaBeta:
    """Looks four steps ahead, each with its drive, and takes all other seats for one enemy. Eaten food stays away."""

    def __init__(self, seed: int) -> None:
        self._rng = Random(seed)

    def choose(self, state: PondState) -> str:
        ponds = np.tile(to_kernel(state), (2 * PLIES + 2, 1))
        actions = np.zeros((len(ponds), layout.MOST_ACTIONS), np.int64)
        own = actions[0, : play.moves(ponds[0], actions[0])].tolist()
        self._rng.shuffle(own)
        plies = PLIES - (rules.tussle(state) is None)
        best, top = own[0], -np.inf
        for action in own:
            ponds[1] = ponds[0]
            play.move(ponds[1], action)
            score = _alpha_beta(ponds, actions, 1, plies, state.actor, top, np.inf)
            if score > top:
                best, top = action, score
        return action_text(ponds[0], best)


@numba.njit(_nrt=False)  # type: ignore[untyped-decorator]
def _standing(pond: Pond, seat: int) -> float:
    """The way still to go, less what the four meals promise: their worth on arrival, fading with the distance."""
    standing = float(at(pond, layout.MARKER + seat) - at(pond, layout.GOAL + seat))
    for colour in range(layout.COLOURS):
        animal = layout.animal_of(seat, colour)
        field = at(pond, layout.FIELD + animal)
        food = at(pond, layout.FOOD + colour)
        if food != layout.NONE:
            shift = x_of(food) - x_of(field) if colour < layout.BLUE else y_of(food) - y_of(field)
            disc = at(pond, layout.DISC + animal) + (-shift if colour % 2 else shift)
            steps = layout.distance(field, food) if field != food else 2
            standing += max(2 * disc - layout.DISC_TOTAL, 0) * 0.75**steps
    return standing


@numba.njit(_nrt=False)  # type: ignore[untyped-decorator]
def _alpha_beta(ponds: Pond, actions: Numbers, ply: int, left: int, seat: int, alpha: float, beta: float) -> float:
    pond = ponds[ply]
    if at(pond, layout.WINNER) != layout.NONE:
        return WON - ply if at(pond, layout.WINNER) == seat else ply - WON
    steps = at(pond, layout.WEAKER) == layout.NONE
    if left == 0 and steps:
        rival = -WON
        for other in range(at(pond, layout.PLAYERS)):
            if other != seat:
                rival = max(rival, _standing(pond, other))
        return float(_standing(pond, seat) - rival)
    own = play.decider(pond) == seat
    for index in range(play.moves(pond, actions[ply])):
        layout.copy(pond, ponds[ply + 1])
        play.move(ponds[ply + 1], actions[ply, index])
        score = _alpha_beta(ponds, actions, ply + 1, left - steps, seat, alpha, beta)
        alpha, beta = (max(alpha, score), beta) if own else (alpha, min(beta, score))
        if alpha >= beta:
            break
    return alpha if own else beta
