from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, count
from statistics import fmean

import pytest

import wasserspiele as ws
from tests.support.seas import board, decisions, grid, last, play, position, random_game, whirlpool
from wasserspiele.bots import LADDER
from wasserspiele.games.meeresart.player.engine import ENGINE
from wasserspiele.search.budget import Budget

SOLO = ws.new_game("meeresart", players=1, figures=1)


@pytest.mark.parametrize("level", ["level1", "medium", "level7", "strong"])
def test_the_bots_finish_on_random_boards_under_random_options(level):
    choose = ws.bot(level, nodes=30, seed=1).choose
    assert [seed for seed in range(15) if not last(play(random_game(seed), choose, seed, limit=4000)).won] == []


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


def test_spare_rescuers_stay_aboard_and_change_no_move():
    def choose(state):
        return ENGINE.choose(state, 8, Budget(nodes=30), 1)

    two, five = (list(play(ws.new_game("meeresart", players=4, figures=n), choose, 1)) for n in (2, 5))
    assert [(state.turns, state.waiting) for state in five] == [(state.turns, state.waiting) for state in two]


def test_strong_brings_home_a_crowd_that_people_have_launched():
    def launching(state):
        return "alone" if "alone" in state.legal_actions() else state.legal_actions()[-1]

    start = position(options={"players": 4, "figures": 5, "launch": 1})
    crowded = next(state for state in play(start, launching, 1) if len(state.afloat()) > 14)
    assert last(play(crowded, ws.bot("strong", nodes=30, seed=1).choose, 1, limit=3000)).won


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
    assert fmean(abs(ws.advise(state, nodes=300)[0].value - ws.solve(state)) for state in states) < 0.5


def test_values_in_open_water_count_turns_and_not_the_cost_of_encounters():
    start = position(options={"board": board(grid(8, 8), range(30, 65, 5))})
    assert ENGINE.values(start)[0] == pytest.approx(ENGINE.par(start), rel=0.15)


def test_the_best_rating_is_the_value_of_the_state():
    for start in (ws.new_game("meeresart"), ws.new_game("meeresart", board="archipelago", obstacles="on")):
        states = decisions(start, 1)[:20]
        gaps = [ENGINE.rate(state, Budget(nodes=300))[0].value - ENGINE.values(state)[0] for state in states]
        assert abs(fmean(gaps)) < 0.5


def test_playouts_are_seeded_and_count_actions_and_games():
    start = ws.new_game("meeresart", players=1, figures=1, board=board([[0, 1, 2]], [2]))
    result = ws.playouts(start, actions=100_001, seed=1)
    assert result.actions == 100_001
    assert 1000 < result.games < 100_001 / 6
    assert result == ws.playouts(start, actions=100_001, seed=1) != ws.playouts(start, actions=100_001, seed=2)


def test_pars_fall_from_level_to_level_and_are_what_the_bots_need():
    start = ws.new_game("meeresart", players=1, swimmers=5)
    pars = ENGINE.pars(start)
    assert list(pars) == list(LADDER)
    assert list(pars.values()) == sorted(set(pars.values()), reverse=True)
    assert pars["level8"] == ENGINE.par(start)
    for level in ("level1", "level4", "level8"):
        choose = ws.bot(level, nodes=100, seed=1).choose
        turns = fmean(last(play(start, choose, seed)).turns for seed in range(40))
        assert turns == pytest.approx(pars[level], rel=0.15)


def test_the_par_of_strong_for_one_rescuer_is_close_to_the_optimum():
    start = ws.new_game("meeresart", players=1, figures=1, swimmers=2)
    assert ENGINE.par(start) == pytest.approx(ws.solve(start), rel=0.04)


def test_a_finished_game_has_pars_of_nothing():
    assert ENGINE.pars(position(waiting=[])) == dict.fromkeys(LADDER, 0)
