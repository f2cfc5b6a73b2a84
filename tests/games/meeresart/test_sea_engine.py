from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations, count
from random import Random
from statistics import fmean

import pytest

import wasserspiele as ws
from tests.support.seas import board, decisions, grid, last, play, position, random_game, whirlpool
from wasserspiele.games.meeresart.kernel.convert import action_text, chart_of, to_kernel
from wasserspiele.games.meeresart.kernel.easy import easy_action
from wasserspiele.games.meeresart.kernel.layout import CHOICES, blank
from wasserspiele.games.meeresart.player import easy
from wasserspiele.games.meeresart.player.engine import ENGINE
from wasserspiele.search.budget import Budget
from wasserspiele.search.rng import generator

SOLO = ws.new_game("meeresart", players=1, figures=1)


@pytest.mark.parametrize("level", ["medium", "strong"])
def test_the_bots_finish_on_random_boards_under_random_options(level):
    choose = ws.bot(level, nodes=30, seed=1).choose
    assert [seed for seed in range(25) if not last(play(random_game(seed), choose, seed, limit=4000)).won] == []


@pytest.mark.parametrize(
    "options",
    [
        {"players": 3, "board": board(grid(10, 25), range(10, 251, 40))},
        {"players": 1, "board": board([[0, 1], *combinations(range(1, 24), 2)], range(9, 15))},
        {"players": 2, "board": board([range(251)], [250])},
        {"players": 5, "figures": 5, "obstacles": "hard", "launch": 6},
        {"players": 4, "figures": 5},
        {"lifebuoy": True, "launch": 1},
        {"players": 4, "board": board([range(71), *combinations(range(8, 14), 2)], [20, 24, 28])},
    ],
    ids=["largest grid", "all linked", "longest line", "fullest", "five each", "lifebuoy", "a knot in a channel"],
)
def test_strong_does_not_dawdle_on_extreme_seas(options):
    choose = ws.bot("strong", nodes=30, seed=1).choose
    assert last(play(ws.new_game("meeresart", **options), choose, 1, limit=3000)).won


def test_strong_mixes_in_easy_moves_once_a_game_is_overdue():
    def moves(turns):
        states = [replace(state, turns=turns) for state in decisions(ws.new_game("meeresart"), 1)[:20]]
        return [{ENGINE.choose(state, 8, Budget(nodes=1), seed) for seed in range(8)} for state in states]

    assert max(map(len, moves(300))) == 1 < max(map(len, moves(400)))


def test_strong_leaves_a_ring_of_swimmers():
    choose = ws.bot("strong", nodes=500, seed=1).choose
    assert any(not state.owed for state in play(whirlpool(), choose, 1, limit=6))


def test_a_budget_in_nodes_gives_the_same_moves_on_any_thread():
    states = decisions(ws.new_game("meeresart"), 1)[:30]
    strong = ws.bot("strong", nodes=2000, seed=1)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(strong.choose, states)) == [strong.choose(state) for state in states]


def test_a_budget_in_seconds_ends_the_search_at_the_first_look_at_a_late_clock():
    clock = count()
    ENGINE.rate(SOLO, Budget(seconds=5, clock=clock.__next__))
    assert next(clock) == 6


def test_every_legal_action_is_rated_best_first_with_a_line_that_can_be_played():
    for state in [whirlpool(), *(state for seed in range(12) for state in decisions(random_game(seed), seed)[:12])]:
        advice = ws.advise(state, nodes=300)
        assert sorted(each.action for each in advice) == sorted(state.legal_actions())
        assert [each.value for each in advice] == sorted(each.value for each in advice)
        assert advice[0].value >= 0
        for each in advice:
            assert each.line[0] == each.action
            after = state
            for action in each.line:
                after = after.apply(action)


def test_an_onward_step_that_could_circle_is_rated_but_not_advised():
    state = ws.from_position(whirlpool().position() | {"figures": {"A1": {"at": "f3", "from": "f4", "escorts": 1}}})
    assert [each.action for each in ws.advise(state, nodes=100)] == ["A1>f2", "A1>f6"]


def test_the_winning_move_leaves_no_turns():
    state = position({"A1": ("d2", "d3", 1)}, waiting=[], declared="together", total=7)
    best = ws.advise(state, nodes=100)[0]
    assert (best.action, best.value) == ("A1>boat", 0)


def test_values_exist_for_every_state_and_are_the_whole_team_s():
    for state in play(ws.new_game("meeresart", players=3, swimmers=2), ws.bot("medium", seed=1).choose, 1):
        values = ENGINE.values(state)
        assert values == (values[0],) * 3
        assert 0 <= values[0] < 60
    assert values[0] == 0


def test_the_values_for_one_rescuer_are_close_to_the_exact_ones():
    states = decisions(SOLO, 1)[::5]
    assert fmean(abs(ws.advise(state, nodes=300)[0].value - ws.solve(state)) for state in states) < 1


def test_values_in_open_water_count_turns_and_not_penalties():
    start = position(options={"board": board(grid(8, 8), range(30, 65, 5))})
    assert ENGINE.values(start)[0] == pytest.approx(ENGINE.pars(start)["strong"], rel=0.2)


def test_playouts_are_seeded_and_count_actions_and_games():
    start = ws.new_game("meeresart", players=1, figures=1, board=board([[0, 1, 2]], [2]))
    result = ws.playouts(start, actions=100_001, seed=1)
    assert result.actions == 100_001
    assert 1000 < result.games < 100_001 / 6
    assert result == ws.playouts(start, actions=100_001, seed=1) != ws.playouts(start, actions=100_001, seed=2)


def test_the_kernel_s_easy_bot_chooses_among_the_same_actions_as_the_real_one():
    choices = blank(CHOICES)
    dice = generator(1)
    rng = Random(1)
    for state in (state for seed in range(15) for state in decisions(random_game(seed, most_fields=14), seed)[:12]):
        chart = chart_of(state.board)
        sea = to_kernel(state)
        compiled = {action_text(state, easy_action(chart, sea, choices, dice)) for _ in range(150)}
        assert compiled == {easy.choose(state, rng) for _ in range(150)}


def test_pars_fall_from_level_to_level_and_are_what_the_bots_need():
    start = ws.new_game("meeresart", players=1, swimmers=3)
    pars = ENGINE.pars(start)
    assert list(pars) == ["easy", "medium", "strong"]
    assert pars["easy"] > pars["medium"] + 2 > pars["strong"] + 4
    for level, par in pars.items():
        choose = ws.bot(level, nodes=1000, seed=1).choose
        assert fmean(last(play(start, choose, seed)).turns for seed in range(40)) == pytest.approx(par, rel=0.2)


def test_the_par_of_strong_for_one_rescuer_is_close_to_the_optimum():
    start = ws.new_game("meeresart", players=1, figures=1, swimmers=2)
    assert ENGINE.pars(start)["strong"] == pytest.approx(ws.solve(start), rel=0.04)


def test_a_finished_game_has_pars_of_nothing():
    assert ENGINE.pars(position(waiting=[])) == {"easy": 0, "medium": 0, "strong": 0}
