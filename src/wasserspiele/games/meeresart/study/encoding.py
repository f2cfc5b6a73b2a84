"""#meeresart for learning agents. Seats and their rescuers are counted from the observer, places in board order."""

from itertools import product

import numpy as np

from wasserspiele.contracts.encoding import Array, Encoding, one_hot, scaled, seats_from, zeros
from wasserspiele.games.meeresart.rules.options import DEFAULT_BOARD
from wasserspiele.games.meeresart.rules.pieces import Declaration
from wasserspiele.games.meeresart.rules.routes import Way
from wasserspiele.games.meeresart.rules.state import SeaState

TURNS = 4096
"""The count of turns is observed up to this number, and stays there."""
TOTALS = range(1, 13)
FACES = range(1, 7)
WAYS = (Way.ANY, Way.HOMEWARD, Way.BACK, Way.ONWARD)


class SeaEncoding(Encoding[SeaState]):
    version = 1
    parameters = (
        ("players", 2),
        ("figures", 0),
        ("swimmers", 0),
        ("board", DEFAULT_BOARD),
        ("launch", 0),
        ("one_die", False),
        ("lifebuoy", False),
        ("obstacles", "off"),
    )

    def actions(self, state: SeaState, seat: int) -> list[str]:
        moves = [f"{rescuer.name}>{place}" for rescuer in state.team(seat) for place in state.board.order]
        return ["alone", "together", "pass", *moves]

    def rolls(self, state: SeaState) -> list[str]:
        return [state.outcome(faces) for dice in (1, 2) for faces in product(FACES, repeat=dice)]

    def observe(self, state: SeaState, seat: int) -> dict[str, Array]:
        seats = seats_from(seat, state.players)
        places = list(state.board.order)
        rescuers = [rescuer for other in seats for rescuer in state.team(other)]
        names = [rescuer.name for rescuer in rescuers]
        encounter = state.encounter
        owed = zeros(len(names), 2 + len(WAYS))
        partners = zeros(len(names), len(names))
        opening = zeros(len(seats), 2)
        for rank, move in enumerate(state.owed, 1):
            row = names.index(move.rescuer)
            owed[row] = rank / len(names), move.steps / TOTALS[-1], *one_hot(WAYS, move.way)
            partners[row] = one_hot(names, move.partner)
        if state.opening:
            faces = dict(zip(state.opening.seats, state.opening.rolls, strict=False))
            for other in state.opening.seats:
                opening[seats.index(other)] = 1, faces.get(other, 0) / FACES[-1]
        return {
            "seat": one_hot(range(state.players), seat),
            "turn": one_hot(seats, None if state.opening else state.turn),
            "actor": one_hot(seats, state.actor),
            "turns": scaled([min(state.turns, TURNS)], TURNS),
            "waiting": scaled([place in state.waiting for place in places], 1),
            "at": np.stack([one_hot(places, rescuer.at) for rescuer in rescuers]),
            "from": np.stack([one_hot(places, rescuer.came_from) for rescuer in rescuers]),
            "escorts": scaled([rescuer.escorts for rescuer in rescuers], state.options.swimmers),
            "declared": one_hot((Declaration.ALONE, Declaration.TOGETHER), state.declared),
            "total": one_hot(TOTALS, state.total),
            "arriver": one_hot(names, encounter and encounter.arriver),
            "resident": one_hot(names, encounter and encounter.resident),
            "owed": owed,
            "partners": partners,
            "opening": opening,
        }

    def returns(self, state: SeaState) -> list[float]:
        return [float(-state.turns)] * state.players


ENCODING = SeaEncoding()
