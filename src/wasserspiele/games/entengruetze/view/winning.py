"""How close each seat is to winning."""

from collections.abc import Container
from functools import lru_cache

from wasserspiele.games.entengruetze.rules import rules
from wasserspiele.games.entengruetze.rules.events import Tussled
from wasserspiele.games.entengruetze.rules.pond import COLOURS, DISC_TOTAL, NEIGHBOURS, Animal, Field
from wasserspiele.games.entengruetze.rules.state import PondState


def fields_to_go(state: PondState, seat: int) -> int:
    return max(0, state.goals[seat] - state.markers[seat])


@lru_cache(maxsize=64)
def about_to_win(state: PondState, seat: int) -> bool:
    """Whether the seat has a winning move if the pond stays as it is. An open tussle is played out first."""
    if state.winner is not None:
        return False
    if tussle := rules.tussle(state):
        if tussle.stronger.seat == seat and wins_by_driving(state):
            return True
        outcomes = map(state.apply, state.legal_actions())
        return all(after.winner == seat or about_to_win(after, seat) for after in outcomes)
    # The steps are tried even while food is missing. New food lands on free fields, so it can only add ways to win.
    state = state.with_turn(seat)
    telling = _telling_fields(state, seat)
    return any(
        _is_sure_win(rules.step(state, animal, target, []), seat)
        for animal in (Animal(seat, colour) for colour in COLOURS)
        for target in NEIGHBOURS[state.field_of(animal)]
        if target in telling and rules.equal_strength(state, animal, target) is None
    )


def _telling_fields(state: PondState, seat: int) -> Container[Field | None]:
    """The fields to which a step might win.

    A step by itself gains one field at most. Any more takes a meal, at once or after a tussle. More than one meal can
    be worth takes two, and so a tussle on a field with food.
    """
    missing = fields_to_go(state, seat) - 1
    if missing <= 0:
        return NEIGHBOURS.keys()
    taken = rules.occupied(state)
    return taken.intersection(state.food) if missing > DISC_TOTAL else {*taken, *state.food}


def wins_by_driving(state: PondState) -> bool:
    """Whether the stronger animal's owner can end the open tussle with a win."""
    tussle = rules.tussle(state)
    return tussle is not None and _is_sure_win(state, tussle.stronger.seat)


def _is_sure_win(state: PondState, seat: int) -> bool:
    """Whether the seat has won after its step, or is sure to after the drive."""
    tussle = rules.tussle(state)
    if tussle is None:
        return state.winner == seat
    wins = (rules.drive(state, tussle, field, []).winner == seat for field in unlike_drives(state, tussle))
    return any(wins) if tussle.stronger.seat == seat else all(wins)


def unlike_drives(state: PondState, tussle: Tussled) -> list[Field]:
    """The fields to drive to. Of the drives after which nobody eats, one stands for all."""
    fields = rules.drive_fields(state, tussle.field)
    if tussle.field in state.food:
        return fields
    return [each for each in fields if each in state.food] + [each for each in fields if each not in state.food][:1]
