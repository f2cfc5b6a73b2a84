"""The lab's arithmetic and files, played in this process."""

import csv
import json
from collections import Counter
from random import Random
from statistics import fmean

import pytest
from scipy import stats

import wasserspiele as ws

SHORT = {"goal": 15}


def simulate(game="entengruetze", **arguments):
    return ws.simulate(game, **{"games": 6, "workers": 0, "options": SHORT, **arguments})


def rows_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def line_of(record):
    """Each state with the action that was applied to it, and at last with None."""
    state = ws.new_game(record["game"], **record["options"])
    for action in record["actions"]:
        yield state, action
        state = state.apply(action)
    yield state, None


def approx(mean, low, high):
    return pytest.approx({"mean": mean, "low": low, "high": high}, abs=1e-4)


class Wanderer:
    def __init__(self, seed):
        self.rng = Random(seed)

    def choose(self, state):
        return self.rng.choice(state.legal_actions())


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    arguments = {"bots": ["easy", Wanderer], "games": 12, "seed": 5, "vary": {"players": [2, 4]}}
    results = simulate(**arguments, csv=folder / "games.csv", records=folder / "records")
    records = [json.loads(path.read_bytes()) for path in sorted((folder / "records").iterdir())]
    rows = sorted(rows_of(folder / "games.csv"), key=lambda row: (row["variant"], int(row["game"])))
    return results, rows, records


def test_a_seed_fixes_the_results_and_another_changes_them():
    assert simulate(seed=1) == simulate(seed=1)
    assert simulate(seed=1)["variants"] != simulate(seed=2)["variants"]


def test_the_results_are_json_and_say_how_to_get_them_again(run):
    results = json.loads(json.dumps(run[0]))
    assert results == run[0]
    assert (results["seed"], results["rules"], results["games"], results["complete"]) == (5, 1, 12, True)
    assert [variant["options"]["players"] for variant in results["variants"]] == [2, 4]


def test_each_bot_sits_in_each_seat_equally_often(run):
    _, rows, _ = run
    for seat, games in enumerate((12, 12, 6, 6)):
        assert sorted(Counter(row[f"seat_{seat}"] for row in rows if row[f"seat_{seat}"]).values()) == [games, games]


def test_a_row_of_the_pond_tells_what_its_record_shows(run):
    _, rows, records = run
    assert len(rows) == len(records) == 24
    for row, record in zip(rows, records, strict=True):
        *line, (last, _) = line_of(record)
        actions = [action for _, action in line]
        steps = sum("-" in action or action == "pass" for action in actions)
        missing = list(last.position()["food"].values()).count(None)
        assert int(row["winner"]) == last.position()["winner"]
        assert row["winner_bot"] == row[f"seat_{row['winner']}"]
        assert int(row["rounds"]) == -(-steps // last.players)
        assert int(row["tussles"]) == sum(">" in action for action in actions)
        assert int(row["meals"]) == sum("@" in action for action in actions) - 4 + missing


def test_a_row_of_the_sea_tells_what_its_record_shows(tmp_path):
    options = {"players": 3, "board": "lagoon", "launch": 1}
    simulate("meeresart", options=options, games=10, csv=tmp_path / "games.csv", records=tmp_path / "records")
    rows = rows_of(tmp_path / "games.csv")
    for row, path in zip(rows, sorted((tmp_path / "records").iterdir()), strict=True):
        *line, (last, _) = line_of(json.loads(path.read_bytes()))
        totals = [int(action[5]) + int(action[7]) for state, action in line if "encounter" in state.position()]
        assert int(row["turns"]) == last.position()["turns"]
        assert (int(row["encounters"]), int(row["quarrels"])) == (len(totals), sum(total <= 4 for total in totals))
    assert any(int(row["quarrels"]) for row in rows)


def test_with_one_bot_the_intervals_are_those_that_scipy_computes_from_the_rows(tmp_path):
    variant = simulate(games=12, vary={"players": [2, 4]}, csv=tmp_path / "games.csv")["variants"][1]
    rows = rows_of(tmp_path / "games.csv")
    two, four = ([int(row["rounds"]) for row in part] for part in (rows[::2], rows[1::2]))
    alone = stats.ttest_1samp(four, 0)
    paired = stats.ttest_rel(four, two)
    assert variant["measures"]["rounds"] == approx(sum(four) / 12, *alone.confidence_interval())
    assert variant["change"]["measures"]["rounds"] == approx((sum(four) - sum(two)) / 12, *paired.confidence_interval())
    wins_of_two, wins = (sum(row["winner"] == "1" for row in part) for part in (rows[::2], rows[1::2]))
    assert variant["wins_by_seat"][1] == approx(wins / 12, *stats.binomtest(wins, 12).proportion_ci(method="wilson"))
    _, change = variant["change"]["wins_by_seat"]
    assert change["low"] < change["mean"] == pytest.approx((wins - wins_of_two) / 12, abs=1e-4)


def test_with_several_bots_the_intervals_come_from_the_means_of_blocks(run):
    results, rows, _ = run
    rounds = [int(row["rounds"]) for row in rows]
    means = [fmean(rounds[start : start + 2]) for start in range(0, 12, 2)]
    first, second = results["variants"]
    assert first["measures"]["rounds"] == approx(fmean(means), *stats.ttest_1samp(means, 0).confidence_interval())
    # Blocks of two games and of six end together after every six.
    two, four = ([fmean(rounds[start : start + 6]) for start in starts] for starts in ((0, 6), (12, 18)))
    paired = stats.ttest_rel(four, two).confidence_interval()
    assert second["change"]["measures"]["rounds"] == approx(fmean(four) - fmean(two), *paired)
    wins = sum(row["winner_bot"] == "easy" for row in rows[12:])
    assert second["wins_by_bot"]["easy"]["mean"] == pytest.approx(wins / 12, abs=1e-4)


def test_variants_get_the_same_dice_so_a_rule_that_never_applies_changes_nothing():
    options = {"players": 1, "figures": 1, "swimmers": 1}
    plain, other = simulate("meeresart", options=options, vary={"lifebuoy": [False, True]})["variants"]
    assert len(plain["lengths"]) > 1
    assert other["change"]["pairs"] == 6
    assert other["change"]["measures"]["turns"] == {"mean": 0, "low": 0, "high": 0}


def test_games_that_hit_the_cap_are_counted_apart(tmp_path):
    (variant,) = simulate(games=20, cap=18, csv=tmp_path / "games.csv")["variants"]
    rows = rows_of(tmp_path / "games.csv")
    finished, cut = ([row for row in rows if row["finished"] == flag] for flag in "10")
    assert (variant["finished"], variant["cut_off"]) == (len(finished), len(cut))
    assert {(row["actions"], row["winner"]) for row in cut} == {("18", "")}
    mean = sum(int(row["rounds"]) for row in finished) / len(finished)
    assert variant["measures"]["rounds"]["mean"] == pytest.approx(mean, abs=1e-4)
    assert sum(seat["mean"] for seat in variant["wins_by_seat"]) == pytest.approx(1, abs=1e-3)


def test_a_run_in_which_no_game_ends_gives_no_result():
    results = simulate(cap=5)
    (variant,) = results["variants"]
    assert (variant["cut_off"], variant["measures"]["rounds"]["mean"], variant["lengths"]) == (6, None, [])
    assert "–" in str(results)
    assert "<img" not in results.html()


def test_a_count_is_never_said_to_be_below_zero():
    (variant,) = simulate(games=5, seed=2)["variants"]
    assert variant["measures"]["tussles"]["mean"] > variant["measures"]["tussles"]["low"] == 0


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        (lambda state: 1 / 0, "ZeroDivisionError"),
        (lambda state: "a1-h8", "illegal action"),
        (lambda state: None, "illegal action"),
        (lambda state: exit(), "SystemExit"),
    ],
)
def test_a_failing_bot_is_reported_with_its_position_and_earlier_games_are_kept(answer, told, tmp_path):
    seen, made = [], []

    class Failing(Wanderer):
        def __init__(self, seed):
            super().__init__(seed)
            made.append(seed)

        def choose(self, state):
            seen.append(state)
            return answer(state) if len(made) == 3 else super().choose(state)

    with pytest.raises(ValueError, match=rf"(?s)Failing.*{told}") as caught:
        simulate(bots=["easy", Failing], csv=tmp_path / "games.csv")
    assert ws.from_position(caught.value.position) == seen[-1]
    assert ws.from_position(json.loads(str(caught.value).splitlines()[-1])) == seen[-1]
    assert len(rows_of(tmp_path / "games.csv")) == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"game": "chess"}, "game: .*chess"),
        ({"bots": "easy"}, "bots: must be a list"),
        ({"bots": []}, "bots: must not be empty"),
        ({"bots": ["hard"]}, "bots: must be one of level1, .*level8, easy, medium, strong, random or module:Class"),
        ({"bots": ["nowhere:Bot"]}, "bots: .*No module named 'nowhere'"),
        ({"bots": [Random]}, "bots: .*no method choose"),
        ({"bots": [type("Seedless", (), {"choose": print})]}, "bots: .*must take seed"),
        *(({"bots": [f"strong@{n}"]}, "bots: .*needs a number of nodes") for n in ("", 0, -1, "1@2", "²", "9" * 30)),
        ({"bots": ["easy@200"]}, "bots: 'easy' does not search"),
        ({"bots": [f"{__name__}:Wanderer@200"]}, "bots: .*must take nodes"),
        ({"bots": ["easy"] * 41}, "bots: must not be more than 40"),
        ({"bots": [f"strong@{n}" for n in range(1, 20)]}, "bots: can take 4 seats in more than 50000 ways"),
        ({"precision": 0.1}, "precision: must be an object"),
        ({"precision": {"ratings": 10}}, "precision: must be one of 'rounds', 'tussles', 'meals', 'wins', not"),
        ({"precision": {"wins": 2}}, "precision.wins: is a share"),
        ({"precision": {"rounds": 0}}, "precision.rounds: must be more than 0"),
        ({"max_games": 0}, "max_games: must be at least 1"),
        ({"time_limit": -1}, "time_limit: must be more than 0"),
        ({"time_limit": float("nan")}, "time_limit: must be a number"),
        ({"games": 0}, "games: must be at least 1"),
        ({"seed": 1.5}, "seed: must be a whole number"),
        ({"options": {"gaol": 30}}, "gaol"),
        ({"vary": {"players": [2, 7]}}, "players: .*7"),
        ({"vary": {"players": 2}}, "vary.players: must be a list"),
        ({"vary": {"players": [2, 2]}}, "players: has the value 2 twice"),
        ({"vary": {"goal": [30]}}, "goal: is given twice"),
        ({"scheduler": "tcp://127.0.0.1:1"}, "workers: cannot be given together"),
        ({"html": "missing/report.html"}, "html: there is no folder missing"),
        ({"html": "."}, "html: . cannot be written"),
        ({"html": "games.csv"}, "is given twice"),
        ({"records": "."}, "records: . must be a new or empty folder"),
    ],
)
def test_a_mistake_is_named_before_any_file_is_touched(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "games.csv").write_text("an earlier run")
    with pytest.raises(ValueError, match=message):
        simulate(csv="games.csv", **arguments)
    assert (tmp_path / "games.csv").read_text() == "an earlier run"
