import copy
import pickle
import re
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from gymnasium.wrappers.vector import RecordEpisodeStatistics

import wasserspiele as ws
from tests.support.matches import MATCHES, PIER, play, title
from tests.support.servers import ROOT
from wasserspiele.adapters import gymnasium as g
from wasserspiele.adapters import pettingzoo
from wasserspiele.games import GAMES

SHORT = {"entengruetze": {"goal": 12}, "meeresart": {"board": PIER, "figures": 2, "launch": 1, "swimmers": 2}}
FOOD = {"red": "b2", "green": "c3", "blue": "d4", "yellow": "e5"}


class First:
    made = []

    def __init__(self, seed):
        self.asked = []
        First.made.append(self)

    def choose(self, state):
        self.asked.append(state)
        return state.legal_actions()[0]


def any_legal(masks, rng):
    return (masks * (1 + rng.random(masks.shape))).argmax(axis=-1)


def episode(env, seed, bot=None, **options):
    """What each step of one game gives. The learner plays like the bot, or at random."""
    rng = np.random.default_rng(seed)
    env.reset(seed=seed, options=options)
    steps = []
    while not steps or not any(steps[-1][2:4]):
        mask = env.action_masks()
        if bot:
            state = env.game_state
            action = bot.choose(state)
            steps.append(env.step(next(n for n in np.flatnonzero(mask) if g.action(state, n) == action)))
        else:
            steps.append(env.step(any_legal(mask, rng)))
    return steps


def midgame(game, plies=20, **options):
    states = [state for state, _ in play(ws.new_game(game, **SHORT[game] | options), seed=3, limit=plies)]
    return next(state for state in reversed(states) if isinstance(state.actor, int))


@pytest.mark.parametrize("match", MATCHES, ids=title)
def test_with_the_same_seeds_the_vector_plays_the_same_games_as_pettingzoo(match):
    game, options = match
    envs = g.vector_env(game, 2, None, cap=150, **options)
    tables = [pettingzoo.env(game, cap=150, **options) for _ in range(2)]
    rng = np.random.default_rng(0)
    observations, infos = envs.reset(seed=5)
    for seed, table in enumerate(tables, 5):
        table.reset(seed=seed)
    ended = [False, False]
    for _ in range(130):
        masks = envs.action_masks()
        for n, (table, state) in enumerate(zip(tables, envs.game_states, strict=True)):
            seen = table.observe(f"player_{infos['seat'][n]}")
            assert state == table.unwrapped.game_state
            assert np.array_equal(observations[n], seen["observation"])
            assert np.array_equal(masks[n], seen["action_mask"]) if state.actor is not None else masks[n].all()
        actions = any_legal(masks, rng)
        observations, rewards, terminated, truncated, infos = envs.step(actions)
        for n, table in enumerate(tables):
            agent = table.agent_selection
            table.reset() if ended[n] else table.step(actions[n])
            assert (rewards[n], list(infos["rewards"][n])) == (table.rewards[agent], list(table.rewards.values()))
            assert (terminated[n], truncated[n]) == (table.terminations[agent], table.truncations[agent])
        ended = terminated | truncated


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("opponent", ["easy", None])
@pytest.mark.filterwarnings("error")
def test_it_passes_gymnasiums_own_checks_without_a_warning(game, opponent):
    check_env(g.env(game, opponent, render_mode="ansi"), skip_render_check=opponent is None)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("opponent", ["random", "easy", None])
def test_the_vector_does_what_gymnasiums_own_does_with_single_environments(game, mode, opponent):
    options = SHORT[game] | {"players": 3, "cap": 45, "seat": "random" if opponent else 0}
    ours = g.vector_env(game, 3, opponent, autoreset_mode=mode, **options)
    theirs = SyncVectorEnv([lambda: g.env(game, opponent, **options)] * 3, autoreset_mode=mode)
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)
    assert ours.metadata == theirs.metadata
    rng = np.random.default_rng(0)
    assert same(ours.reset(seed=[7, 3, 9]), theirs.reset(seed=[7, 3, 9]))
    ends = 0
    for _ in range(50):
        masks = ours.action_masks()
        assert np.array_equal(masks, theirs.call("action_masks"))
        actions = any_legal(masks, rng)
        step = ours.step(actions)
        assert same(step, theirs.step(actions))
        ended = step[2] | step[3]
        ends += ended.sum()
        if mode is AutoresetMode.DISABLED and ended.any():
            with pytest.raises(ResetNeeded, match="reset_mask"):
                ours.step(actions)
            assert same(ours.reset(options={"reset_mask": ended}), theirs.reset(options={"reset_mask": ended}))
    assert ends >= 3


def same(ours, theirs):
    return data_equivalence(ours, theirs, exact=True)


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_gymnasiums_wrapper_finds_the_result_of_each_game(mode):
    envs = RecordEpisodeStatistics(g.vector_env("entengruetze", 8, autoreset_mode=mode, goal=10))
    rng = np.random.default_rng(0)
    envs.reset(seed=0)
    for _ in range(40):
        envs.step(any_legal(envs.unwrapped.action_masks(), rng))
    assert set(envs.return_queue) == {-1, 1}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("opponent", ["random", "easy", "level1", First, f"{__name__}:First", ws.bot("easy", seed=1)])
def test_the_learner_gets_only_its_own_seats_decisions_and_the_rewards_add_up_to_the_result(game, opponent):
    env = g.env(game, opponent, seat=1, players=3, cap=300, **SHORT[game])
    steps = episode(env, 2, ws.bot("easy", seed=1))
    end = env.game_state
    expected = -end.position()["turns"] if GAMES[game].cooperative else 1 if 1 in end.winners else -0.5
    assert sum(step[1] for step in steps) == expected
    assert {step[4]["seat"] for step in steps} == {1}
    # An observation begins with the observer's seat, and its third part is the actor, counted from there.
    assert all(list(step[0][[0, 1, 2, 6, 7, 8]]) == [0, 1, 0, 1, 0, 0] for step in steps[:-1])


def test_each_seat_of_each_game_gets_an_opponent_of_its_own():
    First.made.clear()
    env = g.env("entengruetze", First, players=3, goal=10)
    episode(env, 1)
    episode(env, 1)
    assert [{state.actor for state in each.asked} for each in First.made] == [{1}, {2}, {1}, {2}]


def test_the_random_opponent_takes_each_action_about_equally_often():
    position = {"food": FOOD}
    envs = g.vector_env("entengruetze", 1000, seat=1, position=position)
    envs.reset(seed=0)
    start = ws.from_position({"game": "entengruetze", **position})
    states = envs.game_states
    counts = [states.count(start.apply(action)) for action in start.legal_actions()]
    assert (len(counts), sum(counts)) == (10, 1000)
    assert min(counts) > 70


def test_a_random_seat_is_drawn_for_each_game():
    _, infos = g.vector_env("meeresart", 40, seat="random", players=3).reset(seed=0)
    assert set(infos["seat"]) == {0, 1, 2}


@pytest.mark.parametrize("opponent", ["random", "easy"])
def test_the_seed_decides_the_dice_and_the_opponent(opponent):
    env = g.env("entengruetze", opponent, goal=12)
    first, other, again = (episode(env, seed) for seed in (1, 2, 1))
    assert same(first, again)
    assert not same(first, other)


def test_environments_without_a_seed_differ():
    observations, _ = g.vector_env("entengruetze", 50).reset()
    assert len(np.unique(observations, axis=0)) > 40


@pytest.mark.parametrize("opponent", ["easy", None])
def test_skipping_forced_moves_leaves_only_real_choices_and_loses_no_reward(opponent):
    env = g.env("meeresart", opponent, skip_forced=True, **SHORT["meeresart"])
    learner = Watching(ws.bot("easy", seed=1))
    steps = episode(env, 1, learner)
    assert min(learner.choices) == 2
    assert steps[-1][2]
    assert sum(step[1] for step in steps) == -env.game_state.position()["turns"]


class Watching:
    def __init__(self, bot):
        self.bot = bot
        self.choices = []

    def choose(self, state):
        self.choices.append(len(state.legal_actions()))
        return self.bot.choose(state)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("spell", [lambda state: state, lambda state: state.position()])
def test_a_position_starts_one_game_in_each_kind_of_environment(game, spell):
    state = midgame(game)
    options = {"position": spell(state)}
    env = g.env(game, None, **SHORT[game])
    observation, _ = env.reset(options=options)
    assert env.game_state == state
    assert same((observation, env.action_masks()), g.encode(state))
    env.reset()
    assert env.game_state != state

    envs = g.vector_env(game, 2, None, **SHORT[game])
    envs.reset(options=options)
    assert envs.game_states == [state, state]
    envs.reset(options={"position": [None, spell(state)]})
    assert [each == state for each in envs.game_states] == [False, True]

    table = pettingzoo.env(game, **SHORT[game])
    table.reset(options=options)
    assert (table.unwrapped.game_state, table.agent_selection) == (state, f"player_{state.actor}")


@pytest.mark.parametrize("game", GAMES)
def test_the_environments_own_position_brings_its_options_and_starts_every_game(game):
    state = midgame(game, players=3)
    envs = g.vector_env(game, 1, None, position=state.position(), cap=1)
    envs.reset(seed=0)
    _, rewards, _, truncated, _ = envs.step(envs.action_masks().argmax(axis=1))
    assert truncated[0]
    assert rewards[0] >= -1
    envs.step([0])
    assert envs.game_states == [state]


def test_a_game_that_ends_before_the_learners_first_move_is_reported_by_the_first_step():
    env = g.env("entengruetze", position={"food": FOOD, "turn": 1, "goals": [60, 1]})
    env.reset(seed=0)
    assert env.action_masks().all()
    assert env.step(0)[1:4] == (-1, True, False)
    with pytest.raises(ResetNeeded, match="over"):
        env.step(0)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"players": 3}, "options.players: is not a known key"),
        ({"postion": {}}, "Did you mean 'position'"),
        ({"position": "a3"}, "options.position: must be an object"),
        ({"position": {"turn": 7}}, "options.position.turn: must be a seat"),
        ({"position": {"markers": [60, 0]}}, "the game is over"),
        ({"position": ws.new_game("meeresart")}, "options.position.game: must be 'entengruetze'"),
        ({"position": ws.new_game("entengruetze", players=3)}, "options.position.options.players: must be 2"),
    ],
)
def test_wrong_options_of_a_reset_are_named_and_change_nothing(options, message):
    for env in g.env("entengruetze"), g.vector_env("entengruetze", 2):
        env.reset(seed=0)
        before = env.action_masks()
        with pytest.raises(ValueError, match=message):
            env.reset(options=options)
        assert np.array_equal(env.action_masks(), before)


@pytest.mark.parametrize(
    "wrong",
    [
        {"players": 9},
        {"colour": "red"},
        {"opponent": "best"},
        {"opponent": "nowhere:Bot"},
        {"opponent": 3},
        {"seat": 2},
        {"seat": "first"},
        {"seat": 1, "opponent": None},
        {"cap": 0},
        {"skip_forced": "yes"},
        {"render_mode": "3d"},
        {"autoreset_mode": "never"},
        {"num_envs": 0},
        {"position": ws.new_game("meeresart", players=4), "players": 3},
    ],
)
def test_a_wrong_argument_is_named(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        g.vector_env("meeresart", **{"num_envs": 2} | wrong)


@pytest.mark.parametrize(("action", "message"), [(0, "a1"), (1121, "from 0 to 1120"), ("a3-b3", "a whole number")])
def test_an_action_against_the_mask_is_refused_and_changes_nothing(action, message):
    env = g.env("entengruetze")
    env.reset(seed=0)
    env.action_masks()
    before = env.game_state
    with pytest.raises(ValueError, match=message):
        env.step(action)
    assert env.game_state == before


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ([0, 1], r"actions\[1\]: the action is illegal: 'together'"),
        ([0, -1], r"actions\[1\]: must be a whole number from 0"),
        ([0], "one entry for each of 2 environments, not 1"),
        ([0.0, 0.0], "flat array of int, not one of float64"),
        ([[0], [0]], r"shape \(2, 1\)"),
    ],
)
def test_one_wrong_action_stops_the_whole_step(actions, message):
    envs = g.vector_env("meeresart", 2, None)
    envs.reset(seed=0)
    envs.action_masks()
    before = envs.game_states
    with pytest.raises(ValueError, match=message):
        envs.step(actions)
    assert envs.game_states == before
    envs.step(np.zeros(2, np.uint8))
    assert envs.game_states != before


def test_for_a_caller_without_masks_a_legal_action_stands_in_and_the_first_one_is_logged(caplog):
    envs = g.vector_env("meeresart", 2, None)
    envs.reset(seed=0)
    assert list(envs.step([0, 1])[4]["illegal_action"]) == [False, True]
    assert [state.position()["declared"] for state in envs.game_states] == ["alone", "alone"]
    assert envs.step([0, 0])[4]["illegal_action"].all()
    assert ["action_masks()" in message for message in caplog.messages] == [True]


def test_an_opponents_illegal_action_is_named_and_the_environment_needs_a_reset():
    class Cheat(First):
        def choose(self, state):
            return "a1-h8"

    env = g.env("entengruetze", Cheat)
    env.reset(seed=0)
    with pytest.raises(ValueError, match="opponent: chose 'a1-h8', which is illegal at from_position"):
        env.step(env.action_masks().argmax())
    with pytest.raises(ResetNeeded):
        env.step(0)


def test_nothing_works_before_the_first_reset():
    envs = g.vector_env("meeresart", 2)
    partly = {"reset_mask": np.array([True, False])}
    for call in envs.action_masks, lambda: envs.step([0, 0]), lambda: envs.reset(options=partly):
        with pytest.raises(ResetNeeded):
            call()


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda envs: pickle.loads(pickle.dumps(envs))])
def test_a_duplicate_plays_on_like_the_original(game, duplicate):
    envs = g.vector_env(game, 2, "easy", cap=30, **SHORT[game])
    envs.reset(seed=0)
    for _ in range(20):
        twin = duplicate(envs)
        actions = envs.action_masks().argmax(axis=1)
        assert same(twin.step(actions), envs.step(actions))


def test_memory_does_not_grow_with_the_steps_and_results_are_never_overwritten():
    envs = g.vector_env("entengruetze", 16, goal=10)
    first, _ = envs.reset(seed=0)
    kept = first.copy()

    def memory_after(steps):
        for _ in range(steps):
            envs.step(envs.action_masks().argmax(axis=1))
        return tracemalloc.get_traced_memory()[0]

    memory_after(1)
    tracemalloc.start()
    try:
        early, late = memory_after(50), memory_after(1000)
    finally:
        tracemalloc.stop()
    assert late - early < 4000
    assert np.array_equal(first, kept)


@pytest.mark.parametrize("game", GAMES)
def test_encode_and_action_name_exactly_the_legal_actions(game):
    for state, _ in play(ws.new_game(game, players=3, **SHORT[game]), seed=1, limit=60):
        if isinstance(state.actor, int):
            _, mask = g.encode(state)
            assert sorted(g.action(state, n) for n in np.flatnonzero(mask)) == sorted(state.legal_actions())
    with pytest.raises(ValueError, match="no seat acts"):
        g.encode(ws.new_game(game))


def test_a_bot_that_only_encodes_loads_no_compiler():
    code = f"""
import sys, wasserspiele as ws
from wasserspiele.adapters import gymnasium as g
state = ws.from_position({{"game": "entengruetze", "food": {FOOD}}})
print(g.action(state, g.encode(state)[1].argmax()), "numba" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["a3-a2", "False"]


def test_the_examples_of_the_manual_run(capsys):
    names = {}
    for example in re.findall(r"```python\n(.*?)```", (ROOT / "docs/learning.md").read_text("utf-8"), re.DOTALL):
        exec(example, names)
    assert re.fullmatch(r"reward -?1\.0\nobservations \(256, \d+\)\n", capsys.readouterr().out)
    assert episode(g.env("entengruetze", names["Learner"], goal=10), seed=1)[-1][2]
