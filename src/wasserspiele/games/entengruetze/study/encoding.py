"""Entengrütze for learning agents. Seats are counted from the observer, and planes are indexed by x, then y."""

from wasserspiele.contracts.encoding import Array, Encoding, one_hot, scaled, seats_from, zeros
from wasserspiele.games.entengruetze.rules.pond import COLOURS, DISC_TOTAL, FIELDS, INNER, LINES, NEIGHBOURS, SIZE
from wasserspiele.games.entengruetze.rules.state import PondState

STONES = 256
"""No marker or goal stone ever gets beyond this field."""


class PondEncoding(Encoding[PondState]):
    version = 1
    parameters = (("players", 2), ("goal", 60), ("each_step", "goal"), ("driven_eats", True))

    def actions(self, state: PondState, seat: int) -> list[str]:
        steps = [f"{field}-{target}" for field in FIELDS.values() for target in NEIGHBOURS[field]]
        drives = [f"{field}>{target}" for field in FIELDS.values() for target in LINES[field]]
        return [*steps, *drives, "pass"]

    def rolls(self, state: PondState) -> list[str]:
        return [f"{colour}@{field}" for colour in COLOURS for field in INNER]

    def observe(self, state: PondState, seat: int) -> dict[str, Array]:
        seats = seats_from(seat, state.players)
        animals = zeros(state.players, len(COLOURS), SIZE, SIZE)
        food = zeros(len(COLOURS), SIZE, SIZE)
        for animal, at in state.swimming():
            animals[seats.index(animal.seat), animal.colour, at.x, at.y] = 1
        for colour, field in enumerate(state.food):
            if field is not None:
                food[colour, field.x, field.y] = 1
        return {
            "seat": one_hot(range(state.players), seat),
            "turn": one_hot(seats, state.turn),
            "actor": one_hot(seats, state.actor),
            "animals": animals,
            "food": food,
            "discs": scaled([state.discs(other) for other in seats], DISC_TOTAL),
            "markers": scaled([state.markers[other] for other in seats], STONES),
            "goals": scaled([state.goals[other] for other in seats], STONES),
        }

    def returns(self, state: PondState) -> list[float]:
        if state.winner is None:
            return [0.0] * state.players
        return [1.0 if seat == state.winner else -1 / (state.players - 1) for seat in range(state.players)]


ENCODING = PondEncoding()
