"""The head start that makes up for moving second in a duel."""

from wasserspiele.games.entengruetze.rules.state import PondState

FAIR_LEAD = 3
"""In fields, between practised players. `docs/findings.md` has the measurement."""


def is_fair_start(start: PondState) -> bool:
    """Whether it begins a duel in which seat 0 moves first, and seat 1 has just that head start."""
    is_fresh = start.turn == 0 and not any(start.food) and not any(start.markers)
    return is_fresh and start.players == 2 and start.goals[0] - start.goals[1] == FAIR_LEAD
