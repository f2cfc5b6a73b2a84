"""How close each seat is to winning."""

from dataclasses import replace

from wasserspiele.games.entengruetze.rules import rules
from wasserspiele.games.entengruetze.rules.state import PondState


def distance(state: PondState, seat: int) -> int:
    return max(0, state.goals[seat] - state.markers[seat])


def about_to_win(state: PondState, seat: int) -> bool:
    """Whether the seat has a winning move if the pond stays as it is. An open tussle is played out first."""
    if state.winner is not None:
        return False
    if clash := rules.tussle(state):
        if clash.stronger.seat == seat and wins_by_driving(state):
            return True
        outcomes = map(state.apply, state.legal_actions())
        return all(after.winner == seat or about_to_win(after, seat) for after in outcomes)
    # Missing food does not stop this look ahead: it is rolled onto free fields, and can only add ways to win.
    state = replace(state, turn=seat)
    return any(
        _settles_it(rules.step(state, state.animals_on(origin)[0], target, []), seat)
        for origin, target in rules.steps(state)
    )


def wins_by_driving(state: PondState) -> bool:
    """Whether the stronger animal's owner can end the open tussle with a win."""
    return any(state.apply(drive).winner == state.actor for drive in state.legal_actions())


def _settles_it(state: PondState, seat: int) -> bool:
    """Whether the seat has won after its step, or is sure to after the drive."""
    clash = rules.tussle(state)
    if clash is None:
        return state.winner == seat
    wins = (rules.drive(state, clash, field, []).winner == seat for field in rules.drive_fields(state, clash.field))
    return any(wins) if clash.stronger.seat == seat else all(wins)
