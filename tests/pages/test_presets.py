import json

import pytest

from tests.support.boards import BAY, SETUP
from tests.support.memory import MemoryHost

OWN_SEA = {"game": "meeresart", "options": {"board": BAY, "players": 1, "figures": 1}}
SMALL_CHILDREN, ONE_FIGURE, FIVE_FIGURES = range(3)


def form(game, answers, start=None):
    entered = {"seats": [{"kind": "human"}] * 5, "answers": answers, "start": start}
    return json.loads(MemoryHost().ask("kim", f"/ui/forms/{game}", entered))


def ticked(state):
    return [number for number, preset in enumerate(state["presets"]) if preset["chosen"]]


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ({}, []),
        ({"board": "lagoon", "launch": 1}, [SMALL_CHILDREN]),
        ({"board": "lagoon", "launch": 1, "figures": 4, "lifebuoy": False}, [SMALL_CHILDREN]),
        ({"board": "lagoon", "launch": 1, "figures": 5, "obstacles": "hard"}, []),
        ({"board": "lagoon", "launch": 1, "figures": 1}, []),
        ({"players": 5}, [ONE_FIGURE]),
    ],
)
def test_a_preset_is_ticked_only_if_the_game_is_that_preset(answers, expected):
    assert ticked(form("meeresart", answers)) == expected


def test_a_preset_keeps_an_own_sea_and_says_so():
    preset = form("meeresart", {"players": 2}, OWN_SEA)["presets"][SMALL_CHILDREN]
    state = form("meeresart", preset["answers"] | {"players": 2}, OWN_SEA)
    assert preset["line"] == "Your own sea, and any roll leaves the boat."
    assert (state["start"]["options"]["board"], state["start"]["options"]["launch"]) == (BAY, 1)
    assert (ticked(state), state["plays_own"]) == ([SMALL_CHILDREN], True)


def test_an_own_sea_is_not_announced_while_another_is_picked():
    state = form("meeresart", {"board": "lagoon", "launch": 1}, OWN_SEA)
    assert (ticked(state), state["plays_own"]) == ([], False)


def test_a_preset_that_does_not_fit_the_sea_says_why():
    preset = form("meeresart", {"figures": 5}, OWN_SEA)["presets"][FIVE_FIGURES]
    assert (preset["possible"], preset["chosen"], preset["line"]) == (False, False, "This sea has no room for more.")


@pytest.mark.parametrize("start", [None, SETUP], ids=["usual", "own set-up with a head start and variants"])
def test_the_presets_of_the_pond_give_the_goals_that_they_name(start):
    presets = form("entengruetze", {"goal": 100, "lead.0": 30}, start)["presets"]
    starts = [form("entengruetze", preset["answers"], start)["start"] for preset in presets]
    usual = {"players": 2, "each_step": "goal", "driven_eats": True}
    assert [each["options"] for each in starts] == [usual | {"goal": goal} for goal in (30, [30, 60], [60, 57])]
    assert [each.get("animals") for each in starts] == [start and start["animals"]] * 3


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_fair_start_is_only_for_two(players):
    fair = form("entengruetze", {"players": players, "lead.1": 3})["presets"][-1]
    assert fair["possible"] == fair["chosen"] == (players == 2)
    assert fair["line"].startswith("Only for two")


@pytest.mark.parametrize(
    ("game", "answers", "start", "expected"),
    [
        ("meeresart", {"players": 1}, None, ["The basic game"]),
        ("meeresart", {"players": 3, "figures": 2, "hints": True}, None, ["The basic game"]),
        ("meeresart", {"board": "archipelago", "swimmers": 7}, None, ["Archipelago", "People in the water: 7"]),
        (
            "meeresart",
            {"board": "lagoon", "launch": 1},
            None,
            ["Children's game: one tap moves", "Lagoon", "People in the water: 5", "Out of the boat on any roll"],
        ),
        ("meeresart", {"obstacles": "hard", "hints": False}, None, ["With harder obstacles", "Without hints"]),
        ("entengruetze", {"goal": 30, "lead.1": 12}, None, ["Length of the game: 30", "Vorsprung for Ingelwood: 12"]),
        ("entengruetze", {"upstream": True, "own_dice": True}, None, ["Gegenstrom", "Our own dice"]),
        ("entengruetze", {}, {"game": "entengruetze", "animals": [{"red": "b2"}, {}]}, ["Your own set-up"]),
    ],
)
def test_the_summary_names_what_differs_from_the_basic_game(game, answers, start, expected):
    assert form(game, answers, start)["preview"]["differences"] == expected
