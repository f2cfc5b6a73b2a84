"""Positions of Entengrütze for the tests of its bots."""

from random import Random

import wasserspiele as ws

COLOURS = ("red", "green", "blue", "yellow")


def pond(*seats, food="b2 g2 b7 g7", options=None, **keys):
    """Animals and food are given as fields in the order red, green, blue, yellow. "-" is missing food."""
    return ws.from_position(
        {
            "game": "entengruetze",
            "options": {"players": len(seats), **(options or {})},
            "animals": [dict(zip(COLOURS, seat.split(), strict=True)) for seat in seats],
            "food": {colour: field for colour, field in zip(COLOURS, food.split(), strict=True) if field != "-"},
            **keys,
        }
    )


HEMMED_IN = pond("a1 h8 a8 h1", "h4 a7 d7 f4", "g1 b8 a2 h7", "b1 b6 h2 g8")
"""Seat 0 sits in the corners, and each step would meet an equal."""


def random_pond(seed):
    """Any options, often in a crowded corner and near the end, so that rare rules apply. A seat is to step."""
    rng = Random(seed)
    players, size = rng.randint(2, 4), rng.choice((4, 5, 8))
    fields = [x + y for x in "abcdefgh"[:size] for y in "12345678"[:size]]
    if rng.random() < 0.5:
        fields = [chr(ord(x) + 8 - size) + str(int(y) + 8 - size) for x, y in fields]
    animals = rng.sample(fields, 4 * players)
    food = rng.sample([field for field in fields if field[0] not in "ah" and field[1] not in "18"], 4)
    goals = [rng.choice((10, 30, 60, 200)) for _ in range(players)]
    options = {"goal": goals, "each_step": rng.choice(("goal", "marker")), "driven_eats": rng.random() < 0.7}
    return pond(
        *(" ".join(animals[4 * seat : 4 * seat + 4]) for seat in range(players)),
        food=" ".join(food),
        options=options,
        markers=[rng.choice((0, goal - 4, rng.randrange(goal))) for goal in goals],
        turn=rng.randrange(players),
    )
