"""The chance that the roll which a state awaits allows a landing. Onward steps after a move do not count."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import replace
from itertools import product

from wasserspiele.games.meeresart.kernel.convert import ends
from wasserspiele.games.meeresart.rules import rules
from wasserspiele.games.meeresart.rules.board import BOAT
from wasserspiele.games.meeresart.rules.pieces import Declaration, Rescuer, Swim
from wasserspiele.games.meeresart.rules.state import SeaState

_WAYS = {dice: Counter(map(sum, product(range(1, 7), repeat=dice))) for dice in (1, 2)}


def saving(state: SeaState, mover: str | None = None) -> float:
    return _odds(state, mover, lambda rescuer: [BOAT] if rescuer.escorts else [], state.options.bad_total)


def finding(state: SeaState, mover: str | None = None) -> float:
    free = [each for each in state.rescuers if state.options.lifebuoy or not each.escorts]
    return _odds(state, mover, lambda rescuer: state.waiting if rescuer in free else [], state.options.bad_total)


def meeting(state: SeaState, mover: str | None = None, resident: str | None = None) -> float:
    residents = [each for each in state.afloat() if resident in (None, each.name)]
    return _odds(state, mover, lambda rescuer: [each.at for each in residents if each.at != rescuer.at], None)


def _odds(state: SeaState, mover: str | None, goals: Callable[[Rescuer], Collection[str]], lost: int | None) -> float:
    """The share of rolls, less those of the total `lost`, with which the mover, or else anybody, can land on a goal."""
    good, bonus = 0, rules.ONE_DIE_BONUS if state.declared is Declaration.TOGETHER and state.options.one_die else 0
    for roll, ways in _WAYS[state.dice].items():
        for move in _moves(state, roll + bonus) if roll + bonus != lost else ():
            rescuer = state.rescuer(move.rescuer)
            reached = ends(state.board, rescuer.at, move.steps, move.way)
            if mover in (None, rescuer.name) and not reached.isdisjoint(goals(rescuer)):
                good += ways
                break
    return float(good / 6**state.dice)


def _moves(state: SeaState, total: int) -> list[Swim]:
    if not state.encounter:
        return rules.moves(replace(state, total=total))
    both = state.encounter.resident, state.encounter.arriver
    return [] if rules.is_quarrel(state, total) else [Swim(name, total) for name in both]
