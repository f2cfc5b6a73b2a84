"""Between the readable states and actions and the kernel's."""

import numpy as np

from wasserspiele.games.entengruetze.kernel import layout
from wasserspiele.games.entengruetze.kernel.layout import NEIGHBOUR, NONE, PASS, Pond
from wasserspiele.games.entengruetze.rules.pond import COLOURS, Field
from wasserspiele.games.entengruetze.rules.state import PondState

_NAMES = [str(Field(number % 8, number // 8)) for number in range(64)]


def pond_of(state: PondState) -> Pond:
    pond = [NONE] * layout.SIZE
    pond[layout.FOOD : layout.FOOD + 4] = [NONE if field is None else field.x + 8 * field.y for field in state.food]
    for seat, fields in enumerate(state.animals):
        pond[layout.MARKER + seat], pond[layout.GOAL + seat] = state.markers[seat], state.goals[seat]
        for colour, (field, disc) in enumerate(zip(fields, state.discs(seat), strict=True)):
            animal, number = 4 * seat + colour, field.x + 8 * field.y
            pond[layout.FIELD + animal], pond[layout.DISC + animal] = number, disc
            other = pond[layout.OCCUPANT + number]
            if other != NONE:
                pond[layout.WEAKER], animal = (other, animal) if disc > pond[layout.DISC + other] else (animal, other)
            pond[layout.OCCUPANT + number] = animal
    pond[layout.TURN], pond[layout.PLAYERS] = state.turn, state.players
    pond[layout.WINNER] = NONE if state.winner is None else state.winner
    pond[layout.MARKER_SLIPS] = state.options.each_step == "marker"
    pond[layout.DRIVEN_EATS] = state.options.driven_eats
    return np.array(pond, np.uint16)


def spell(pond: Pond, action: int) -> str:
    """One of the pond's legal actions as the rules write it."""
    weaker, food = int(pond[layout.WEAKER]), pond[layout.FOOD : layout.FOOD + 4].tolist()
    if weaker != NONE:
        return f"{_NAMES[pond[layout.FIELD + weaker]]}>{_NAMES[action]}"
    if NONE in food:
        return f"{COLOURS[food.index(NONE)]}@{_NAMES[action]}"
    if action == PASS:
        return "pass"
    origin = int(pond[layout.FIELD + 4 * int(pond[layout.TURN]) + action // 4])
    return f"{_NAMES[origin]}-{_NAMES[NEIGHBOUR[4 * origin + action % 4]]}"
