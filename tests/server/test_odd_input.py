"""Sound requests with one value swapped for an odd one. These reach deeper than made-up bodies, which fail early."""

import copy
import json
from random import Random

import pytest

from tests.support.api import COMMANDS, RemoteTable
from tests.support.servers import SAMPLES
from wasserspiele.server.guard import COOKIE

ODD = [
    None,
    True,
    -1,
    0,
    1,
    7,
    2**63,
    10**400,
    1e308,
    0.5,
    "",
    "\0",
    "²",
    "boat",
    "A1",
    "x" * 300,
    [],
    [[]],
    {},
    {"": 0},
]
TRIES = 60
POND = json.loads((SAMPLES / "record-pond-imported-and-resigned.json").read_bytes())
SEA = json.loads((SAMPLES / "record-sea-own-board-and-dice.json").read_bytes())
AT_SEA = json.loads((SAMPLES / "last-positions.json").read_bytes())["record-sea-own-board-and-dice.json"]
REQUESTS = {
    "/api/tables": [
        {"game": "entengruetze", "seats": ["easy", "human"], "start": POND["start"]},
        {"game": "meeresart", "seats": ["human"], "start": AT_SEA},
    ],
    "/ui/records/open": [POND, SEA],
    "/ui/records/steps": [{"record": POND, "ply": 18}, {"record": SEA, "ply": 8}],
    "/ui/records/tables": [{"record": POND, "ply": 3}, {"record": SEA, "ply": 3}],
    "/ui/tables/{id}/commands?since=0": COMMANDS,
}


def spoilt(body, rng):
    body = inner = copy.deepcopy(body)
    while True:
        key = rng.choice(list(inner) if isinstance(inner, dict) else range(len(inner)))
        if not (isinstance(inner[key], dict | list) and inner[key] and rng.random() < 0.9):
            inner[key] = rng.choice(ODD)
            return body
        inner = inner[key]


@pytest.mark.parametrize("path", REQUESTS)
def test_no_odd_value_gives_a_500(http, path):
    table, rng, statuses = RemoteTable(http, ["human", "open"]), Random(1), set()
    for _ in range(TRIES):
        body = spoilt(rng.choice(REQUESTS[path]), rng)
        answer = http.post(path.format(id=table.id), json=body, headers={"Cookie": f"{COOKIE}={table.token}"})
        assert answer.status_code < 500, body
        statuses.add(answer.status_code // 100)
    assert statuses == {2, 4}


def test_no_odd_address_gives_a_500(http):
    table = RemoteTable(http)
    for odd in ("%00", "%ff", "%0d%0a", "-1", "9" * 30, "..%2f..", "x" * 3000):
        for path in (f"/tables/{odd}", f"/static/{odd}", f"/games/{odd}", f"/ui/tables/{table.id}/update?since={odd}"):
            for accept in ("text/html", "*/*"):
                assert http.get(path, headers={"Accept": accept}).status_code < 500, path
