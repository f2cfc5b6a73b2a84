"""Games of #meeresart on odd boards and under all options."""

from itertools import pairwise
from random import Random

from wasserspiele.core.state import CHANCE
from wasserspiele.games import from_position, new_game
from wasserspiele.games.meeresart.player import easy
from wasserspiele.games.meeresart.player.random_boards import NumberedBoard, board_data, random_board


def board(paths, spots):
    """A board from paths of numbers, where 0 is the boat. Field n is called `fn`."""
    links = [set() for _ in range(1 + max(map(max, paths)))]
    for path in paths:
        for here, there in pairwise(path):
            links[here].add(there)
            links[there].add(here)
    return board_data(NumberedBoard([sorted(each) for each in links], list(spots)))


def grid(width, height):
    """The paths of open water, with the boat at one corner."""
    rows = [range(1 + row * width, 1 + (row + 1) * width) for row in range(height)]
    return [[0, 1], *rows, *zip(*rows, strict=True)]


def random_game(seed, *, most_fields=30):
    """The start of a game with random options, often on a crowded board."""
    rng = Random(seed)
    fields = rng.randint(2, most_fields)
    players = rng.randint(1, min(5, fields - 1))
    figures = rng.randint(1, min(5, (fields - 1) // players))
    spots = rng.randint(1, min(12, fields - players * figures))
    return new_game(
        "meeresart",
        board=board_data(random_board(rng, fields, spots)),
        players=players,
        figures=figures,
        launch=1 if players == 1 else rng.choice([1, 4, 5, 6]),
        one_die=rng.random() < 0.4,
        lifebuoy=rng.random() < 0.4,
        obstacles=rng.choice(["off", "off", "on", "hard"]),
    )


def position(figures=None, *, players=1, options=None, **keys):
    """A state from `{"A1": (at, from, escorts)}` and other keys of a position."""
    placed = {name: dict(zip(("at", "from", "escorts"), each, strict=False)) for name, each in (figures or {}).items()}
    options = {"players": players, **(options or {})}
    return from_position({"game": "meeresart", "options": options, "turn": 0, "figures": placed, **keys})


def whirlpool():
    """An escorting rescuer owes an onward step in a ring of swimmers, which it may go round for ever."""
    ring = board([[0, 1, 2, 3, 4, 5, 6, 3], [1, 7, 8]], [3, 4, 5, 6, 8])
    return position(
        {"A1": ("f4", "f3", 1)},
        options={"board": ring, "figures": 2},
        waiting=["f3", "f4", "f5", "f6"],
        owed=[{"rescuer": "A1", "steps": 1, "way": "onward"}],
    )


def play(state, choose, seed, limit=50_000):
    """Each state of a game, the first and the last included, up to a limit of actions."""
    dice = Random(seed)
    for _ in range(limit):
        yield state
        if state.actor is None:
            return
        rolls = state.actor == CHANCE
        state = state.apply(state.outcome(dice.choices(range(1, 7), k=state.dice)) if rolls else choose(state))


def decisions(start, seed):
    """The states with a real choice from a game of `easy` bots, in random order."""
    rng = Random(seed)
    states = play(start, lambda state: easy.choose(state, rng), seed, limit=400)
    found = [state for state in states if not state.dice and len(state.legal_actions()) > 1]
    return rng.sample(found, len(found))


def last(states):
    *_, state = states
    return state
