"""Between the states and actions of the readable rules and those of the kernel."""

import numpy as np

from wasserspiele.games.entengruetze.kernel import layout
from wasserspiele.games.entengruetze.kernel.layout import NONE, PASS, Pond
from wasserspiele.games.entengruetze.rules.pond import COLOURS, FIELDS
from wasserspiele.games.entengruetze.rules.state import PondState

_NUMBERS = {field: layout.field_at(field.x, field.y) for field in FIELDS.values()}
_NAMES = {number: str(field) for field, number in _NUMBERS.items()}


def to_kernel(state: PondState) -> Pond:
    pond = [NONE] * layout.SIZE
    pond[layout.FOOD : layout.FOOD + layout.COLOURS] = [_NUMBERS[field] if field else NONE for field in state.food]
    for seat, fields in enumerate(state.animals):
        pond[layout.MARKER + seat] = state.markers[seat]
        pond[layout.GOAL + seat] = state.goals[seat]
        for colour, (field, disc) in enumerate(zip(fields, state.discs(seat), strict=True)):
            animal = layout.animal_of(seat, colour)
            pond[layout.FIELD + animal] = _NUMBERS[field]
            pond[layout.DISC + animal] = disc
            other = pond[layout.OCCUPANT + _NUMBERS[field]]
            if other != NONE:
                pond[layout.WEAKER], animal = (other, animal) if disc > pond[layout.DISC + other] else (animal, other)
            pond[layout.OCCUPANT + _NUMBERS[field]] = animal
    pond[layout.TURN] = state.turn
    pond[layout.PLAYERS] = state.players
    pond[layout.WINNER] = NONE if state.winner is None else state.winner
    pond[layout.MARKER_SLIPS] = state.options.each_step == "marker"
    pond[layout.DRIVEN_EATS] = state.options.driven_eats
    return np.array(pond, np.uint16)


def action_text(pond: Pond, action: int) -> str:
    """One of the pond's legal actions, as the readable rules spell it."""
    weaker = int(pond[layout.WEAKER])
    if weaker != NONE:
        return f"{_NAMES[int(pond[layout.FIELD + weaker])]}>{_NAMES[action]}"
    food = pond[layout.FOOD : layout.FOOD + layout.COLOURS].tolist()
    if NONE in food:
        return f"{COLOURS[food.index(NONE)]}@{_NAMES[action]}"
    if action == PASS:
        return "pass"
    origin = int(pond[layout.FIELD + layout.animal_of(int(pond[layout.TURN]), layout.stepper_of(action))])
    return f"{_NAMES[origin]}-{_NAMES[layout.neighbour(origin, layout.heading_of(action))]}"
