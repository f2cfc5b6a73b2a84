"""Moves that are plainly absurd: anyone at the table sees their harm at once, without looking ahead."""

from wasserspiele.games.entengruetze.rules import rules
from wasserspiele.games.entengruetze.rules.events import Ate
from wasserspiele.games.entengruetze.rules.pond import FIELDS
from wasserspiele.games.entengruetze.rules.state import PondState

_WINS, _HARMLESS, _HARMS, _LOSES = range(4)


def sensible_actions(state: PondState) -> list[str]:
    """The actor's actions that do the least harm at once. Every other one is absurd."""
    assert isinstance(state.actor, int)
    actions = state.legal_actions()
    harms = {each: _HARMLESS if _is_quiet(state, each) else _harm(state, each, state.actor) for each in actions}
    least = min(harms.values())
    return [action for action, harm in harms.items() if harm == least]


def _is_quiet(state: PondState, action: str) -> bool:
    """Whether it is a step that meets no animal, no food and no goal stone. That is quicker than playing it."""
    target = FIELDS.get(action.partition("-")[2])
    far = state.goals[state.turn] - state.markers[state.turn] > 1
    return far and target is not None and target not in state.food and not state.animals_on(target)


def _harm(state: PondState, action: str, seat: int) -> int:
    """What a move does to the seat at once, from winning the game to losing it.

    A move harms if the seat eats a meal of negative worth, or a rival eats one of positive worth. A step into a tussle
    counts together with the drive that is best for the seat, or worst if a rival decides it.
    """
    after, events = state.advance(action)
    if rules.tussle(after) is not None:
        pick = min if after.actor == seat else max
        return pick(_harm(after, drive, seat) for drive in after.legal_actions())
    if after.winner is not None:
        return _WINS if after.winner == seat else _LOSES
    meals = (event for event in events if isinstance(event, Ate))
    harms = any(meal.worth < 0 if meal.animal.seat == seat else meal.worth > 0 for meal in meals)
    return _HARMS if harms else _HARMLESS
