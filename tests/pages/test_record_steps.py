import json

import pytest

from tests.support.matches import play
from tests.support.memory import MemoryHost
from tests.support.tables import STRANGER
from wasserspiele.games import GAMES


@pytest.mark.parametrize(("game", "options"), [("entengruetze", {"goal": 200}), ("meeresart", {"obstacles": "hard"})])
def test_the_steps_from_a_waypoint_are_those_of_the_whole_record(game, options):
    start = GAMES[game].new({**options, "players": 2})
    actions = [action for _, action in play(start, seed=1, whim=1, limit=330) if action]
    seats = [{"name": "Kim", "substitutes": [{"kind": "human", "name": "Lu", "first": 310, "last": 320}]}, {}]
    record = {"format": 1, "game": game, "options": {**options, "players": 2}, "seats": seats, "actions": actions}
    host = MemoryHost()
    opened = json.loads(host.ask(STRANGER, "/ui/records/open", record))
    excerpt = {**record, "start": opened["waypoints"][1], "actions": actions[opened["spacing"] :]}
    asked = {"record": excerpt, "ply": 5, "skipped": opened["spacing"], "identities": opened["identities"][1]}
    steps = host.ask(STRANGER, "/ui/records/steps", asked)
    assert steps == host.ask(STRANGER, "/ui/records/steps", {"record": record, "ply": opened["spacing"] + 5})
    assert (len(json.loads(steps)), "Lu" in steps) == (25, True)
