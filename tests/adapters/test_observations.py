"""The numbers that docs/python.md describes. This file reads them by that description, not by our code."""

import json
from importlib.resources import files
from itertools import product
from math import prod

import numpy as np
import pyspiel
import pytest

import wasserspiele as ws
import wasserspiele.adapters.openspiel
from tests.support.matches import MATCHES, play, title
from wasserspiele.adapters.pettingzoo import env

COLOURS = ("red", "green", "blue", "yellow")
FIELDS = [x + y for x in "abcdefgh" for y in "12345678"]


def split(vector, shapes):
    sizes = [prod(shape) for shape in shapes.values()]
    assert sum(sizes) == len(vector)
    parts = np.split(vector, np.cumsum(sizes)[:-1])
    return {name: part.reshape(shape) for (name, shape), part in zip(shapes.items(), parts, strict=True)}


def which(choices, one_hot):
    return choices[one_hot.argmax()] if one_hot.any() else None


def from_observer(vector, players):
    return [(int(vector[:players].argmax()) + step) % players for step in range(players)]


def pond_position(vector, options):
    p = options["players"]
    shapes = {"seat": [p], "turn": [p], "actor": [p], "animals": [p, 4, 64], "food": [4, 64], "discs": [p, 4]}
    part = split(vector, shapes | {"markers": [p], "goals": [p]})
    seats = from_observer(vector, p)
    rows = np.argsort(seats)

    def fields(planes):
        return {colour: which(FIELDS, plane) for colour, plane in zip(COLOURS, planes, strict=True)}

    position = {
        "turn": which(seats, part["turn"]),
        "animals": [fields(planes) for planes in part["animals"][rows]],
        "food": fields(part["food"]),
        "discs": [dict(zip(COLOURS, map(round, row * 28), strict=True)) for row in part["discs"][rows]],
        **{key: [round(value * 256) for value in part[key][rows]] for key in ("markers", "goals")},
    }
    return position, which(seats, part["actor"])


def places_of(board):
    if isinstance(board, str):
        board = json.loads(files("wasserspiele.games.meeresart.rules").joinpath("boards", f"{board}.json").read_bytes())
    return ["boat", *(field["id"] for field in board["fields"])]


def sea_position(vector, options):
    places = places_of(options["board"])
    seats = from_observer(vector, options["players"])
    names = [f"{'ABCDE'[seat]}{n + 1}" for seat in seats for n in range(options["figures"])]
    p, r, n = len(seats), len(names), len(places)
    shapes = {"seat": [p], "turn": [p], "actor": [p], "turns": [1], "waiting": [n], "at": [r, n], "from": [r, n]}
    shapes |= {"escorts": [r], "declared": [2], "total": [12], "arriver": [r], "resident": [r], "owed": [r, 6]}
    part = split(vector, shapes | {"partners": [r, r], "opening": [p, 2]})
    owing = sorted((move[0], row) for row, move in enumerate(part["owed"]) if move[0])
    opening = sorted(
        (seat, round(face * 6)) for seat, (rolls, face) in zip(seats, part["opening"], strict=True) if rolls
    )
    meeting = {role: which(names, part[role]) for role in ("arriver", "resident")}
    position = {
        "turn": which(seats, part["turn"]),
        "turns": round(part["turns"][0] * 4096),
        "waiting": [place for place, waits in zip(places, part["waiting"], strict=True) if waits],
        "figures": {
            name: {key: which(places, part[key][row]) for key in ("at", "from")}
            | {"escorts": round(part["escorts"][row] * options["swimmers"])}
            for row, name in enumerate(names)
        },
        "declared": which(("alone", "together"), part["declared"]),
        "total": which(range(1, 13), part["total"]),
        "encounter": meeting if meeting["arriver"] else None,
        "owed": [
            {
                "rescuer": names[row],
                "steps": round(part["owed"][row, 1] * 12),
                "way": which(("any", "homeward", "back", "onward"), part["owed"][row, 2:]),
                "partner": which(names, part["partners"][row]),
            }
            for _, row in owing
        ],
    }
    if opening:
        position["opening"] = {"seats": [seat for seat, _ in opening], "rolls": [face for _, face in opening if face]}
    return position, which(seats, part["actor"])


@pytest.mark.parametrize("match", MATCHES[::2], ids=title)
def test_the_position_can_be_rebuilt_from_any_seats_observation(match):
    game, options = match
    table = env(game, **options).unwrapped
    start = ws.new_game(game, **options)
    options = start.position()["options"]
    for step, (state, _) in enumerate(play(start, seed=1, limit=150)):
        table.game_state = state
        agent = f"player_{step % state.players}"
        observation = table.observe(agent)
        assert table.observation_space(agent).contains(observation)
        position, actor = {"entengruetze": pond_position, "meeresart": sea_position}[game](
            observation["observation"], options
        )
        assert ws.from_position({"game": game, "options": options, **position}) == state
        assert position.get("discs") == state.position().get("discs")
        assert actor == (None if state.actor == ws.CHANCE else state.actor)


def numbered(game, player):
    """All that a player could do, by the same numbers in both adapters."""
    spiel = pyspiel.load_game(game)
    count = spiel.max_chance_outcomes() if player == pyspiel.PlayerId.CHANCE else spiel.num_distinct_actions()
    names = [spiel.new_initial_state().action_to_string(player, number) for number in range(count)]
    assert player == pyspiel.PlayerId.CHANCE or names == env(game).unwrapped.action_names(f"player_{player}")
    return names


def test_the_ponds_numbers_are_those_of_version_1():
    pairs = [(a, b) for a, b in product(FIELDS, FIELDS) if (a[0] == b[0]) != (a[1] == b[1])]
    steps = [f"{a}-{b}" for a, b in pairs if abs(FIELDS.index(a) - FIELDS.index(b)) in (1, 8)]
    assert env("entengruetze").metadata["name"] == "entengruetze_v1"
    assert numbered("entengruetze", 1) == [*steps, *(f"{a}>{b}" for a, b in pairs), "pass"]
    assert numbered("entengruetze", pyspiel.PlayerId.CHANCE) == [
        f"{colour}@{x}{y}" for colour, x, y in product(COLOURS, "bcdefg", "234567")
    ]


def test_the_seas_numbers_are_those_of_version_1():
    moves = [f"B{n}>{place}" for n in "1234" for place in places_of("open-sea")]
    assert env("meeresart").metadata["name"] == "meeresart_v1"
    assert numbered("meeresart", 1) == ["alone", "together", "pass", *moves]
    assert numbered("meeresart", pyspiel.PlayerId.CHANCE) == [
        *(f"roll:{a}" for a in "123456"),
        *(f"roll:{a}+{b}" for a, b in product("123456", "123456")),
    ]
