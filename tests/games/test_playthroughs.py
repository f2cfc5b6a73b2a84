"""Recorded games. Any change to what the rules allow or cause shows here, and needs a new `rules_version`.

After such a change, record them again: `python -m tests.games.test_playthroughs`.
"""

import json
import zlib
from pathlib import Path

import pytest

import wasserspiele as ws
from tests.support.matches import MATCHES, play, title
from wasserspiele.games import GAMES

FOLDER = Path(__file__).parent / "playthroughs"


def fingerprint(state, number):
    """Every fifth also covers where the actions lead that were not taken."""
    seen = [state.actor, state.legal_actions(), state.chances(), state.position()]
    if number % 5 == 0:
        seen += [state.apply(action).position() | {"options": None} for action in state.legal_actions()]
    return f"{zlib.crc32(json.dumps(seen, sort_keys=True).encode()):08x}"


def record(name):
    """A game on each line. Each of its steps is an action with the fingerprint of the state before it."""
    for seed, (game, options) in enumerate(MATCHES):
        if game == name:
            *steps, (last, _) = play(ws.new_game(game, **options), seed, whim=0.25)
            yield {
                "rules": GAMES[game].rules_version,
                "options": options,
                "steps": " ".join(f"{fingerprint(state, n)} {action}" for n, (state, action) in enumerate(steps)),
                "end": last.position(),
            }


def recorded():
    for game in GAMES:
        for line in (FOLDER / f"{game}.jsonl").read_bytes().splitlines():
            playthrough = json.loads(line)
            yield pytest.param(game, playthrough, id=title((game, playthrough["options"])))


def pytest_generate_tests(metafunc):
    metafunc.parametrize(("game", "playthrough"), list(recorded()))


def test_a_recorded_game_still_goes_the_same_way(game, playthrough):
    assert playthrough["rules"] == GAMES[game].rules_version
    state, steps = ws.new_game(game, **playthrough["options"]), playthrough["steps"].split()
    for number, (expected, action) in enumerate(zip(steps[::2], steps[1::2], strict=True)):
        assert fingerprint(state, number) == expected, f"before action {number}, {action}: {state!r}"
        state = state.apply(action)
    assert (state.actor, state.position()) == (None, playthrough["end"])


if __name__ == "__main__":
    for name in GAMES:
        lines = [json.dumps(playthrough, ensure_ascii=False) + "\n" for playthrough in record(name)]
        (FOLDER / f"{name}.jsonl").write_text("".join(lines), encoding="utf-8")
