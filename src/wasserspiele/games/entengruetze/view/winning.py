"""How close each seat is to winning."""

from dataclasses import replace
from functools import lru_cache

from wasserspiele.games.entengruetze.rules import rules
from wasserspiele.games.entengruetze.rules.events import Tussled
from wasserspiele.games.entengruetze.rules.pond import Field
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
    state = replace(state, turn=seat)
    # A step by itself gains one field at most. Any more takes a meal, at once or after a tussle.
    telling = rules.occupied(state).union(state.food) if fields_to_go(state, seat) > 1 else None
    return any(
        _is_sure_win(rules.step(state, state.animals_on(origin)[0], target, []), seat)
        for origin, target in rules.steps(state)
        if telling is None or target in telling
    )


def wins_by_driving(state: PondState) -> bool:
    """Whether the stronger animal's owner can end the open tussle with a win."""
    tussle = rules.tussle(state)
    return tussle is not None and _is_sure_win(state, tussle.stronger.seat)


def _is_sure_win(state: PondState, seat: int) -> bool:
    """Whether the seat has won after its step, or is sure to after the drive."""
    tussle = rules.tussle(state)
    if tussle is None:
        return state.winner == seat
    wins = (rules.drive(state, tussle, field, []).winner == seat for field in _unlike_drives(state, tussle))
    return any(wins) if tussle.stronger.seat == seat else all(wins)


def _unlike_drives(state: PondState, tussle: Tussled) -> list[Field]:
    """The fields to drive to. Of the drives after which nobody eats, one stands for all."""
    fields = rules.drive_fields(state, tussle.field)
    if tussle.field in state.food:
        return fields
    return [each for each in fields if each in state.food] + [each for each in fields if each not in state.food][:1]
