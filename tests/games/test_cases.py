"""Worked rule cases: start from a position, apply actions, and check what is expected."""

import copy
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any

import pytest

import wasserspiele as ws
from wasserspiele.core.files import read_json
from wasserspiele.core.validation import Model, validate

CASES = [
    pytest.param(case, id=f"{path.stem}: {case['name']}")
    for path in sorted((Path(__file__).parent / "cases").glob("*.json"))
    for case in read_json(path.read_bytes())
]


class Expected(Model):
    actor: int | str | None
    legal: list[str] | None = None
    """All legal actions, in any order."""
    offers: list[str] = []
    forbids: list[str] = []
    position: dict[str, Any] = {}
    """Only the keys that are given are compared."""


class Case(Model):
    name: str
    position: dict[str, Any]
    actions: list[str]
    expect: Expected


def restricted(actual, expected):
    """`actual` without the keys, at any depth, that `expected` leaves open."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        if unknown := expected.keys() - actual.keys():
            raise ValueError(f"{min(unknown)}: is not a known key of the position")
        return {key: restricted(actual[key], value) for key, value in expected.items()}
    if isinstance(expected, list) and isinstance(actual, list) and len(actual) == len(expected):
        return list(map(restricted, actual, expected))
    return actual


def check(data):
    case = validate(Case, data)
    start = ws.from_position(case.position)
    # `from_position` ignores these keys, since they follow from the others.
    derived = {key: case.position[key] for key in ("discs", "saved") if key in case.position}
    assert restricted(start.position(), derived) == derived

    state = reduce(ws.State.apply, case.actions, start)
    expect, legal = case.expect, state.legal_actions()
    assert state.actor == expect.actor
    if expect.legal is not None:
        assert sorted(legal) == sorted(expect.legal)
    assert set(expect.offers) <= set(legal)
    assert not set(expect.forbids) & set(legal)
    assert restricted(state.position(), expect.position) == expect.position


@pytest.mark.parametrize("case", CASES)
def test_a_case_goes_as_it_is_written(case):
    check(case)


SOUND_CASE = {
    "name": "a step to the right raises red",
    "position": {
        "game": "entengruetze",
        "options": {"players": 2},
        "animals": [{"red": "a3"}, {}],
        "food": {"red": "b2", "green": "g2", "blue": "b7", "yellow": "g7"},
        "discs": [{"red": 14}, {}],
    },
    "actions": ["a3-b3"],
    "expect": {"actor": 1, "position": {"options": {"goal": 60}, "discs": [{"red": 15}, {}]}},
}


def objects_in(value, path=()):
    """The path to each object, at any depth."""
    if isinstance(value, dict):
        yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from objects_in(value[key], (*path, key))


@pytest.mark.parametrize("path", list(objects_in(SOUND_CASE)), ids=str)
def test_an_unknown_key_anywhere_fails_a_case(path):
    check(SOUND_CASE)
    case = copy.deepcopy(SOUND_CASE)
    reduce(getitem, path, case)["stray"] = None
    with pytest.raises(ValueError, match="stray: is not a known key"):
        check(case)
