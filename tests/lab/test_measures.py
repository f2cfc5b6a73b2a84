"""The sea's measures, and users' own."""

import csv
import json
from itertools import groupby, pairwise
from statistics import fmean

import pytest

import wasserspiele as ws
from wasserspiele.games.meeresart.rules.pieces import seat_of


def rows_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def pond(measures, **arguments):
    return ws.simulate("entengruetze", games=4, options={"goal": 10}, measures=measures, workers=0, **arguments)


def helped_another(states):
    """After a co-operation, the two rescuers owe an ordinary swim each."""
    return sum(
        after.owed[0].way.name == "ANY" and seat_of(state.encounter.arriver) != seat_of(state.encounter.resident)
        for state, after in pairwise(states)
        if state.encounter
    )


def waited(states):
    turns = [state.turn for state in states if state.dice and not state.opening]
    return max(
        len(list(rolls))
        for seat in range(states[0].players)
        for own, rolls in groupby(turn == seat for turn in turns)
        if not own
    )


def saved_by_seat_1(states):
    def escorted(state):
        return sum(rescuer.escorts for rescuer in state.team(1))

    return sum(escorted(state) - escorted(after) for state, after in pairwise(states) if after.waiting == state.waiting)


def test_the_seas_measures_agree_with_what_its_states_show(tmp_path):
    results = ws.simulate(
        "meeresart",
        games=5,
        options={"players": 3, "board": "lagoon", "launch": 1},
        vary={"lifebuoy": [False, True]},
        measures=[helped_another, waited, saved_by_seat_1],
        csv=tmp_path / "games.csv",
        workers=0,
    )
    rows = rows_of(tmp_path / "games.csv")
    for ours, theirs in {
        "cooperations": "helped_another",
        "longest_wait": "waited",
        "rescues_1": "saved_by_seat_1",
    }.items():
        assert [row[ours] for row in rows] == [row[theirs] for row in rows]
        assert len({row[ours] for row in rows}) > 1
    plain, other = results["variants"]
    assert sum(seat["mean"] for seat in plain["rescues_by_seat"]) == pytest.approx(plain["options"]["swimmers"])
    change = other["rescues_by_seat"][1]["mean"] - plain["rescues_by_seat"][1]["mean"]
    assert other["change"]["rescues_by_seat"][1]["mean"] == pytest.approx(change)
    assert "Rescues by seat: change from lifebuoy=false" in str(results)


def test_an_own_measure_gets_every_state_and_is_in_every_output(tmp_path):
    results = pond([actions_per_mille], vary={"players": [2, 3]}, csv=tmp_path / "games.csv")
    rows = rows_of(tmp_path / "games.csv")
    values = [float(row["actions_per_mille"]) for row in rows]
    assert values == [-int(row["actions"]) / 1000 for row in rows]
    first, second = json.loads(json.dumps(results))["variants"]
    assert first["measures"]["actions_per_mille"]["mean"] == pytest.approx(fmean(values[::2]))
    change = second["change"]["measures"]["actions_per_mille"]
    assert change["mean"] == pytest.approx(fmean(values[1::2]) - fmean(values[::2]))
    assert f"{first['measures']['actions_per_mille']['mean']:.4f}" in str(results)


def actions_per_mille(states):
    assert (states[0], states[-1].actor) == (ws.new_game("entengruetze", **states[0].position()["options"]), None)
    return -(len(states) - 1) / 1000


def test_a_measure_can_leave_games_out():
    (variant,) = pond({"if_first": lambda states: True if states[-1].winners == (0,) else None})["variants"]
    assert variant["measures"]["if_first"]["mean"] == 1
    assert variant["measures"]["if_first"]["games"] == 4 * variant["wins_by_seat"][0]["mean"] < 4


def test_a_measure_is_not_asked_about_a_game_that_was_cut_off():
    (variant,) = pond({"never": lambda states: 1 / 0}, cap=3)["variants"]
    assert variant["measures"]["never"]["games"] == 0


@pytest.mark.parametrize(
    ("measure", "told"),
    [
        (lambda states: 1 / 0, "ZeroDivisionError.*test_measures.py"),
        (lambda states: "3", "finite number or None, not '3'"),
        (lambda states: float("nan"), "finite number"),
        (lambda states: 1e200, "finite number"),
    ],
)
def test_a_failing_measure_is_named_with_the_last_position(measure, told):
    with pytest.raises(ValueError, match=f"(?s)The measure mine failed in game 0.*{told}") as caught:
        pond({"mine": measure})
    assert ws.from_position(caught.value.position).winners


@pytest.mark.parametrize(
    ("measures", "message"),
    [
        (waited, "must be a list"),
        (["waited"], "must be a function or module:function"),
        (["nowhere:waited"], "No module named 'nowhere'"),
        ([lambda states: 0], "needs a name"),
        ({"=1+1": waited}, "needs a name"),
        ([waited, waited], "'waited' is taken"),
        *(({name: waited}, f"'{name}' is taken") for name in ("rounds", "actions", "seat_1", "wins")),
    ],
)
def test_a_mistake_in_the_measures_is_named(measures, message):
    with pytest.raises(ValueError, match=f"measures: .*{message}"):
        pond(measures)
