"""The chance that the roll which a state awaits lets a rescuer land somewhere. Steps that follow do not count.

With `mover`, only that rescuer's swims count. Without it, anybody's do.
"""

from collections.abc import Callable, Collection, Sequence
from functools import cache
from itertools import product

from wasserspiele.games.meeresart.kernel.convert import ends
from wasserspiele.games.meeresart.rules import rules
from wasserspiele.games.meeresart.rules.board import BOAT
from wasserspiele.games.meeresart.rules.events import Cooperated, Rolled
from wasserspiele.games.meeresart.rules.pieces import Declaration, Rescuer, Swim
from wasserspiele.games.meeresart.rules.state import SeaState


def of_saving(state: SeaState, mover: str | None = None) -> float:
    return _odds(state, mover, lambda rescuer: [BOAT] if rescuer.escorts else [])


def of_finding(state: SeaState, mover: str | None = None) -> float:
    return _odds(state, mover, lambda rescuer: state.waiting if rules.has_free_hand(state, rescuer) else [])


def of_meeting(state: SeaState, mover: str | None = None, resident: str | None = None) -> float:
    fields = {each.at for each in state.afloat() if resident in (None, each.name)}
    return _odds(state, mover, lambda rescuer: fields - {rescuer.at}, even_letting_go=True)


def _odds(
    state: SeaState, mover: str | None, goals: Callable[[Rescuer], Collection[str]], *, even_letting_go: bool = False
) -> float:
    """The share of rolls with which a rescuer can land on one of its goals."""
    good = 0
    for rolls in _rolls_by_total(state.dice):
        for swim in _swims_after(state, rolls[0], even_letting_go=even_letting_go):
            rescuer = state.rescuer(swim.rescuer)
            reached = ends(state.board, rescuer.at, swim.steps, swim.way)
            if mover in (None, rescuer.name) and not reached.isdisjoint(goals(rescuer)):
                good += len(rolls)
                break
    return float(good / 6**state.dice)


@cache
def _rolls_by_total(dice: int) -> list[list[tuple[int, ...]]]:
    """Rolls with the same total have the same effect, so the first of each group stands for all."""
    rolls = list(product(range(1, 7), repeat=dice))
    return [[faces for faces in rolls if sum(faces) == total] for total in range(dice, 6 * dice + 1)]


def _swims_after(state: SeaState, faces: tuple[int, ...], *, even_letting_go: bool) -> Sequence[Swim]:
    """The swims that a roll allows. Those after a quarrel never count, as they are nothing to hope for."""
    after, [event, *_] = state.advance(state.outcome(faces))
    match event:
        case Cooperated():
            return event.swims
        case Rolled(obstacle=True, declaration=Declaration.TOGETHER) if not even_letting_go:
            return ()
        case Rolled():
            return rules.swims(after)
    return ()
