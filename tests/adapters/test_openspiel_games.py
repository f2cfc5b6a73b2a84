import copy
import pickle
import re
from base64 import b64decode
from random import Random

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import mcts
from open_spiel.python.observation import make_observation

import wasserspiele as ws
import wasserspiele.adapters.openspiel
from wasserspiele.games import GAMES

POND = [f"entengruetze(players={players},goal=10)" for players in (2, 3, 4)] + ["entengruetze(each_step=marker,cap=30)"]
SEA = [f"meeresart(players={players},board=lagoon,cap=50)" for players in (1, 2, 5)]
SEA += ["meeresart(players=3,figures=1,launch=1,obstacles=hard,lifebuoy=True,one_die=True,cap=50)"]


def line_of(game, choose, seed=1):
    """Each state of a game. `choose` decides for the seats."""
    state = game.new_initial_state()
    rng = Random(seed)
    while not state.is_terminal():
        yield state
        state = state.child(rng.choice(state.legal_actions()) if state.is_chance_node() else choose(state))
    yield state


def ours(level):
    bot = ws.bot(level, seed=1)
    return lambda state: state.string_to_action(bot.choose(state.game_state))


@pytest.mark.parametrize("name", POND + SEA)
@pytest.mark.slow
def test_it_passes_openspiels_own_test(name):
    pyspiel.random_sim_test(pyspiel.load_game(name), num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize("name", GAMES)
def test_a_game_without_parameters_has_the_usual_options(name):
    assert pyspiel.load_game(name).new_initial_state().game_state == ws.new_game(name)


@pytest.mark.parametrize("name", ["entengruetze(goal=10)", "meeresart(board=lagoon,figures=1,swimmers=1,cap=30)"])
def test_openspiels_mcts_plays_it(name):
    game = pyspiel.load_game(name)
    rng = np.random.RandomState(1)
    bot = mcts.MCTSBot(game, 2, 4, mcts.RandomRolloutEvaluator(1, rng), random_state=rng)
    *_, last = line_of(game, bot.step)
    assert len(last.history()) > 6
    assert any(last.returns())


@pytest.mark.parametrize("name", [POND[2], SEA[2]])
def test_every_state_shows_the_rules_and_survives_copy_and_pickle(name):
    game = pyspiel.load_game(name)
    observation = make_observation(game)
    for state in line_of(game, ours("random")):
        legal = state.legal_actions()
        rules = state.game_state
        assert legal == sorted(legal)
        if not state.is_terminal():
            assert {state.action_to_string(action) for action in legal} == set(rules.legal_actions())
            assert state.is_chance_node() == (rules.actor == ws.CHANCE)
        if state.is_chance_node():
            assert {state.action_to_string(roll): chance for roll, chance in state.chance_outcomes()} == rules.chances()
        observation.set_from(state, 1)
        assert observation.tensor.tolist() == state.observation_tensor(1)
        assert observation.dict["seat"][1] == 1
        assert state.information_state_string(1) == state.history_str()
        for twin in (state.clone(), copy.deepcopy(state), pickle.loads(pickle.dumps(state))):
            assert (twin.game_state, twin.history(), twin.returns()) == (rules, state.history(), state.returns())
    assert str(pickle.loads(pickle.dumps(game))) == str(copy.deepcopy(game)) == str(game)


def test_at_sea_all_share_one_result_which_is_better_than_being_cut_off():
    game = pyspiel.load_game("meeresart(players=3,board=lagoon)")
    assert (game.get_type().utility, game.utility_sum()) == (pyspiel.GameType.Utility.IDENTICAL, None)
    *_, last = line_of(game, ours("easy"))
    assert last.returns() == [-last.game_state.position()["turns"]] * 3
    assert game.min_utility() < last.returns()[0]


@pytest.mark.parametrize(("name", "returns"), [("entengruetze", [0, 0]), ("meeresart", [-9, -9])])
def test_the_greatest_length_is_a_real_cap(name, returns):
    game = pyspiel.load_game(name, {"cap": 9})
    *_, last = line_of(game, ours("easy"))
    assert len(last.history()) == game.max_game_length() == 9
    assert (last.is_cut_off(), last.returns()) == (True, returns)


@pytest.mark.parametrize("wrong", [{"board": "atlantis"}, {"players": 0}, {"launch": 3}, {"cap": 0}])
def test_a_wrong_parameter_is_named(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        pyspiel.load_game("meeresart", wrong)


@pytest.mark.parametrize("game", GAMES)
def test_a_pickle_names_only_the_state_class_and_from_position(game):
    state = pyspiel.load_game(game).new_initial_state()
    state.apply_action(state.legal_actions()[0])
    assert b"cwasserspiele.adapters.openspiel\nSpielState\n" in pickle.dumps(state, protocol=2)
    attributes = b64decode(state.serialize().partition("__dict__=")[2])
    assert re.findall(rb"wasserspiele[\w.]*", attributes) == [b"wasserspiele"]
