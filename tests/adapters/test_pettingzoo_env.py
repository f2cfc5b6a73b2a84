import copy
import pickle
import re

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

import wasserspiele as ws
from wasserspiele.adapters.pettingzoo import env
from wasserspiele.games import GAMES

SHORT = {"entengruetze": {"goal": 12}, "meeresart": {"board": "lagoon", "figures": 2, "launch": 1}}
TABLES = [(name, players) for name, game in GAMES.items() for players in game.players]

# PettingZoo warns of dictionary observations, except in those of its own environments that have them.
pytestmark = pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent probably)")


def started(game, seed=1, **options):
    table = env(game, **SHORT[game] | options)
    table.reset(seed=seed)
    return table


def steps(table, bot):
    """Play to the end, and give each agent with what `last` tells it, before it steps."""
    for agent in table.agent_iter():
        last = table.last()
        yield agent, *last
        table.step(None if last[2] or last[3] else number(table, bot.choose(table.unwrapped.game_state)))


def number(table, action):
    return table.unwrapped.action_names(table.agent_selection).index(action)


@pytest.mark.parametrize(("game", "players"), TABLES)
@pytest.mark.filterwarnings("ignore:.*takes only `position`")
def test_it_passes_pettingzoos_own_tests(game, players):
    api_test(started(game, players=players, cap=120), num_cycles=100)
    seed_test(lambda: started(game, players=players, cap=60), num_cycles=20)


@pytest.mark.parametrize("game", GAMES)
def test_it_passes_pettingzoos_render_test(game):
    render_test(lambda render_mode: env(game, render_mode=render_mode, **SHORT[game]))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("mode", ["ansi", "rgb_array"])
def test_what_is_rendered_follows_the_game(game, mode):
    table = started(game, render_mode=mode)
    before = table.render()
    for _ in range(2):
        table.step(number(table, ws.bot("easy", seed=1).choose(table.unwrapped.game_state)))
    after = table.render()
    assert not np.array_equal(before, after)
    assert np.shape(before) == np.shape(after)


@pytest.mark.parametrize("game", GAMES)
def test_the_deciding_agent_is_selected_even_out_of_turn_and_its_mask_is_the_legal_actions(game):
    out_of_turn = 0
    for seed in range(3):
        table = started(game, seed, players=4, cap=200)
        for agent, observation, _, terminated, truncated, _ in steps(table, ws.bot("random", seed=seed)):
            if terminated or truncated:
                continue
            state = table.unwrapped.game_state
            names = table.unwrapped.action_names(agent)
            assert agent == f"player_{state.actor}"
            assert observation["action_mask"].dtype == np.int8
            assert {names[n] for n in np.flatnonzero(observation["action_mask"])} == set(state.legal_actions())
            assert not table.observe(f"player_{(state.actor + 1) % 4}")["action_mask"].any()
            out_of_turn += state.actor != state.position()["turn"]
    assert out_of_turn


@pytest.mark.parametrize("game", GAMES)
def test_the_rewards_add_up_to_the_result(game):
    table = started(game, players=3)
    totals = dict.fromkeys(table.agents, 0)
    for agent, _, reward, _, truncated, _ in steps(table, ws.bot("easy", seed=1)):
        totals[agent] += reward
        assert not truncated
    end = table.unwrapped.game_state.position()
    expected = [-end["turns"]] * 3 if "turns" in end else [1 if seat == end["winner"] else -0.5 for seat in range(3)]
    assert list(totals.values()) == expected


@pytest.mark.parametrize("game", GAMES)
def test_the_cap_is_a_truncation(game):
    flags = [(step[3], step[4]) for step in steps(started(game, cap=10), ws.bot("easy", seed=1))]
    assert flags[-3:] == [(False, False), (False, True), (False, True)]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda table: pickle.loads(pickle.dumps(table))])
def test_a_duplicate_made_at_any_step_plays_on_like_the_original(game, duplicate):
    table = started(game, players=4, cap=60)
    twin = started(game, players=4, cap=60)
    bot = ws.bot("random", seed=1)
    for agent in table.agent_iter():
        twin = duplicate(twin)
        assert (twin.agent_selection, twin.last()[1:]) == (agent, table.last()[1:])
        assert twin.unwrapped.game_state == table.unwrapped.game_state
        action = None if any(table.last()[2:4]) else number(table, bot.choose(table.unwrapped.game_state))
        table.step(action)
        twin.step(action)
    assert not twin.agents


def test_the_seed_decides_the_dice():
    first, same, other = (started("entengruetze", seed).unwrapped.game_state for seed in (1, 1, 2))
    assert first == same != other


@pytest.mark.parametrize(("action", "message"), [(0, "a1"), (-1, "from 0 to 1120"), ("a3-b3", "a whole number")])
def test_a_wrong_action_is_refused_and_changes_nothing(action, message):
    table = started("entengruetze")
    before = table.unwrapped.game_state
    with pytest.raises(ValueError, match=message):
        table.step(action)
    assert table.unwrapped.game_state == before


@pytest.mark.parametrize("wrong", [{"players": 9}, {"render_mode": "3d"}, {"cap": 0}, {"colour": "red"}])
def test_a_wrong_option_is_named(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        env("meeresart", **wrong)


@pytest.mark.parametrize("game", GAMES)
def test_a_pickle_names_only_the_environment_and_from_position(game):
    table = started(game)
    table.last()
    names = re.findall(rb"(?m)c(wasserspiele[\w.]*)\n(\w+)$", pickle.dumps(table, protocol=0))
    assert set(names) == {(b"wasserspiele.adapters.pettingzoo", b"Environment"), (b"wasserspiele", b"from_position")}


def test_a_reset_warns_of_options_that_it_cannot_take_and_refuses_a_position_that_does_not_fit():
    table = started("entengruetze")
    with pytest.warns(UserWarning, match="ignores.*players"):
        table.reset(options={"players": 3})
    with pytest.raises(ValueError, match=r"options\.position\.options\.players: must be 2"):
        table.reset(options={"position": ws.new_game("entengruetze", players=3)})
