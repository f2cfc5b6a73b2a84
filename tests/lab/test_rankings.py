"""Who meets whom, and what the lab makes of it."""

import csv
import json
from collections import Counter, defaultdict
from itertools import permutations
from math import log10
from random import Random

import pytest

import wasserspiele as ws
from wasserspiele.lab.ranking import Ranking


class Wanderer:
    def __init__(self, seed):
        self.rng = Random(seed)

    def choose(self, state):
        return self.rng.choice(state.legal_actions())


class Twin(Wanderer):
    pass


WANDERER, TWIN = (f"{__name__}:{kind.__name__}" for kind in (Wanderer, Twin))


def simulate(bots, games, players, **arguments):
    options = {"players": players, "goal": 10}
    return ws.simulate("entengruetze", bots=bots, games=games, options=options, workers=0, **arguments)


def blocks_in(folder):
    """The line-ups of the records, by the secret of their dice."""
    blocks = defaultdict(list)
    for path in sorted(folder.iterdir()):
        record = json.loads(path.read_bytes())
        blocks[record["dice"]["secret"]].append(tuple(seat["kind"] for seat in record["seats"]))
    return list(blocks.values())


@pytest.mark.parametrize(
    ("bots", "players", "tables"),
    [
        ("abc", 2, ["ab", "ac", "bc"]),
        ("abc", 3, ["abc"]),
        ("abcd", 3, ["abc", "abd", "acd", "bcd"]),
        ("abcd", 4, ["abcd"]),
        ("ab", 3, ["aab", "abb"]),
        ("ab", 4, ["aabb"]),
        ("abc", 4, ["aabc", "abbc", "abcc"]),
        ("abb", 3, ["abb"]),
        ("abb", 2, ["ab", "bb"]),
        ("aa", 2, ["aa"]),
    ],
)
def test_every_table_plays_in_every_seat_order_with_the_same_dice(bots, players, tables, tmp_path):
    names = {"a": "easy", "b": "random", "c": WANDERER, "d": TWIN}
    expected = sorted({order for table in tables for order in permutations(names[bot] for bot in table)})
    results = simulate([names[bot] for bot in bots], 2 * len(expected), players, cap=1, records=tmp_path)
    assert [sorted(block) for block in blocks_in(tmp_path)] == [expected, expected]
    assert results["variants"][0]["lineups"] == len(expected)


def test_two_copies_of_a_bot_get_the_same_figures():
    (variant,) = simulate([Wanderer, Twin, "easy"], 36, 2)["variants"]
    assert variant["wins_by_bot"][WANDERER] == variant["wins_by_bot"][TWIN]
    assert variant["ratings"][WANDERER] == variant["ratings"][TWIN]
    assert variant["ratings"][TWIN]["mean"] < 0 < variant["ratings"]["easy"]["mean"]
    twins = variant["pairs"][0]
    assert (twins["bots"], twins["games"], twins["wins"]) == ([WANDERER, TWIN], 12, [6, 6])
    assert twins["low"] < twins["mean"] == 0.5 < twins["high"]


def test_games_beyond_the_last_whole_block_are_played_but_not_ranked(tmp_path):
    whole, more = (simulate([Wanderer, "easy", "random"], games, 2, csv=tmp_path / "games.csv") for games in (12, 15))
    assert (more["variants"][0]["games"], more["variants"][0]["ranked_games"]) == (15, 12)
    for key in ("pairs", "ratings"):
        assert more["variants"][0][key] == whole["variants"][0][key]
    assert "only whole blocks: 12 games" in str(more)
    assert "whole blocks" not in str(whole)
    with (tmp_path / "games.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert Counter(row["dice"] for row in rows) == {"0": 6, "6": 6, "12": 3}
    for pair in more["variants"][0]["pairs"]:
        met = [row["winner_bot"] for row in rows[:12] if {row["seat_0"], row["seat_1"]} == set(pair["bots"])]
        assert pair["wins"] == [met.count(bot) for bot in pair["bots"]]


def test_less_than_a_block_rates_nobody_and_says_how_many_games_it_takes():
    results = simulate([Wanderer, "easy", "random"], 4, 3)
    assert results["variants"][0]["ratings"]["easy"] == {"mean": None, "low": None, "high": None}
    assert "Play 60 games or more" in str(results)


def test_a_bot_that_is_named_twice_is_not_rated_against_itself():
    (variant,) = simulate(["easy", "easy"], 2, 2)["variants"]
    assert variant["wins_by_bot"]["easy"]["mean"] == 1
    assert "ratings" not in variant


def test_bots_that_play_together_are_compared_as_teams():
    options = {"players": 2, "board": "lagoon", "launch": 1}
    results = ws.simulate("meeresart", bots=["easy", "level5", Wanderer], games=6, options=options, cap=400, workers=0)
    (variant,) = results["variants"]
    assert [team["bots"] for team in variant["teams"]] == [["easy", "level5"], ["easy", WANDERER], ["level5", WANDERER]]
    assert variant["teams"][0]["finished"] == 2
    assert sum(team["finished"] for team in variant["teams"]) == variant["finished"]
    assert not {"pairs", "ratings"} & variant.keys()
    assert "easy + level5" in str(results)


def ranking_of(bots, blocks):
    """Each game is given as its line-up, with the winner's letter in upper case."""
    ranking = Ranking(bots)
    for block in blocks:
        ranking.add([(tuple(game.lower()), (game.index(min(game)),)) for game in block.split()])
    return ranking


def test_two_bots_are_as_far_apart_as_their_odds_with_half_a_win_added_to_each():
    ranking = ranking_of("ab", ["Ab bA", "Ab Ba"] * 10)
    ratings = ranking.ratings()
    assert ratings["a"]["mean"] == -ratings["b"]["mean"] == pytest.approx(200 * log10(30.5 / 10.5), abs=0.1)
    assert not ranking.one_sided


@pytest.mark.parametrize("blocks", [1, 2, 1000])
def test_ratings_stay_finite_and_in_order_where_the_better_bot_always_wins(blocks):
    ranking = ranking_of("abc", ["Ab bA Ac cA Bc cB"] * blocks)
    best, middle, worst = ranking.ratings().values()
    assert best["mean"] > middle["mean"] == 0 > worst["mean"]
    assert all(-5000 < each["low"] < each["mean"] < each["high"] < 5000 for each in (best, middle, worst))
    assert (best["low"] > 0) == (blocks == 1000)
    assert ranking.one_sided


def test_one_bot_against_two_is_even_if_it_wins_a_third():
    ranking = ranking_of("ab", ["Abb Bab Bba"] * 5)
    (pair,) = ranking.pairs()
    assert (pair["wins"], pair["mean"], ranking.ratings()["a"]["mean"]) == ([5, 10], 0.5, 0)


def test_a_bot_whose_games_were_all_cut_off_leaves_everyone_unrated():
    assert {each["mean"] for each in ranking_of("abc", ["Ab Ba"] * 5).ratings().values()} == {None}


def test_a_class_that_takes_nodes_gets_its_budget(monkeypatch):
    budgets = set()

    class Deep(Wanderer):
        def __init__(self, seed, nodes=None):
            super().__init__(seed)
            budgets.add(nodes)

    monkeypatch.setitem(globals(), "Deep", Deep)
    results = simulate([f"{__name__}:Deep@7", f"{__name__}:Deep"], 1, 2)
    assert (budgets, results["nodes"]) == ({7, None}, {f"{__name__}:Deep@7": 7})


def test_each_of_our_bots_plays_with_its_own_budget(tmp_path):
    def record(bot, nodes):
        results = simulate([bot], 1, 2, nodes=nodes, records=tmp_path / f"{bot}-{nodes}")
        (path,) = (tmp_path / f"{bot}-{nodes}").iterdir()
        return results["nodes"][bot], json.loads(path.read_bytes())

    own, same, other = record("strong@1", 500), record("strong", 1), record("strong", 500)
    assert own[0] == same[0] == 1
    assert own[1]["actions"] == same[1]["actions"] != other[1]["actions"]
    assert own[1]["seats"][0]["kind"] == "strong"


@pytest.mark.parametrize(
    ("game", "vary", "networks"),
    [
        ("entengruetze", {"players": [2, 3]}, ["duel", "crowd"]),
        ("entengruetze", {"goal": [20, 30]}, ["duel", "duel"]),
        ("meeresart", {"board": ["open-sea", "lagoon"]}, ["open-sea", "any-sea"]),
        ("meeresart", {"lifebuoy": [False, True]}, ["open-sea", "open-sea"]),
    ],
)
def test_the_output_says_where_a_bot_changes_its_network(game, vary, networks):
    results = ws.simulate(game, bots=["strong@5", "easy"], games=1, cap=1, vary=vary, workers=0)
    assert [variant["networks"] for variant in results["variants"]] == [{"strong@5": name} for name in networks]
    for output in (str(results), results.html()):
        assert ("The network of strong@5 differs" in output) == (len(set(networks)) > 1)
