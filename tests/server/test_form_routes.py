import json

import pytest

SEATS = [{"kind": "human"}, {"kind": "easy"}]


@pytest.mark.parametrize(
    ("entered", "cause"),
    [
        ([], "must be an object"),
        ({}, "seats: is missing"),
        ({"seats": SEATS[:1]}, "seats: must have 2 to 4 entries"),
        ({"seats": SEATS, "answers": {"players": 3}}, "seats"),
        ({"seats": SEATS, "answers": {"goal": [30]}}, "answers.goal"),
        ({"seats": [{"kind": "human", "look": "cat"}] * 2}, "seats[0].look"),
        ({"seats": [{"kind": "human", "look": "duck"}] * 2}, "seats[1].look"),
        ({"seats": [{"kind": "human", "name": "x" * 41}] * 2}, "The name for seat 1 is longer than the limit of 40"),
        ({"seats": [{"kind": "human", "name": "\ud800"}] * 2}, "is not JSON"),
        ({"seats": SEATS, "start": {"game": "meeresart"}}, "game"),
    ],
)
def test_an_impossible_input_is_refused_with_its_cause_and_makes_no_table(http, entered, cause):
    sent = {"content": json.dumps(entered), "headers": {"content-type": "application/json"}}
    review = http.post("/ui/forms/entengruetze", **sent).json()
    refusal = http.post("/ui/forms/entengruetze/tables", **sent)
    assert refusal.status_code == 422
    assert cause in refusal.json()["message"]
    assert (review.get("problem") or review["message"]) == refusal.json()["message"]
    assert "/tables/" not in http.get("/").text
