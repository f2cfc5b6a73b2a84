"""Worked rule cases: start from a position, apply actions, and check what is expected."""

import json
from pathlib import Path

import pytest

import wasserspiele as ws

CASES = [
    pytest.param(case, id=f"{path.stem}: {case['name']}")
    for path in sorted((Path(__file__).parent / "cases").glob("*.json"))
    for case in json.loads(path.read_bytes())
]


def restricted(actual, expected):
    """`actual` without the keys, at any depth, that `expected` leaves open."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        return {key: restricted(actual[key], value) for key, value in expected.items()}
    if isinstance(expected, list) and isinstance(actual, list) and len(actual) == len(expected):
        return list(map(restricted, actual, expected))
    return actual


@pytest.mark.parametrize("case", CASES)
def test_case(case):
    state = ws.from_position(case["position"])
    for action in case["actions"]:
        state = state.apply(action)
    expect, legal = case["expect"], state.legal_actions()
    assert state.actor == expect["actor"]
    assert sorted(legal) == sorted(expect.get("legal", legal))
    assert set(expect.get("offers", ())) <= set(legal)
    assert not set(expect.get("forbids", ())) & set(legal)
    assert restricted(state.position(), expect.get("position", {})) == expect.get("position", {})
