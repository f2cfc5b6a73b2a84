"""Steps a second of our learning environments, beside pgx and OpenSpiel: `python -m benchmarks.environments`.

It needs `pip install pgx`. Each environment plays at random, and gives an observation and a mask at every step.
Drawing the actions is not timed. The time is that of all threads of the process.
"""

import argparse
import tracemalloc
from collections.abc import Callable
from functools import partial
from time import process_time
from typing import Any

import jax
import numpy as np
import pgx
from numpy.typing import NDArray
from open_spiel.python import rl_environment

from benchmarks.intervals import mean
from wasserspiele.adapters import gymnasium, pettingzoo

GAMES = ("entengruetze", "meeresart")
SPIEL_GAMES = ("backgammon", "breakthrough", "maedn")
RNG = np.random.default_rng(0)

Step = Callable[[], tuple[int, float]]
"""Goes on by one step. It returns in how many games an action was made, and the seconds that this took."""


def any_legal(masks: NDArray[Any]) -> NDArray[np.int64]:
    rows, numbers = np.divmod(np.flatnonzero(masks), masks.shape[1])
    counts = np.bincount(rows)
    chosen: NDArray[np.int64] = numbers[counts.cumsum() - counts + RNG.integers(counts)]
    return chosen


def our_vector(game: str, size: int, opponent: str | None) -> Step:
    envs = gymnasium.vector_env(game, size, opponent)
    envs.reset(seed=0)
    masks = envs.action_masks()

    def step() -> tuple[int, float]:
        nonlocal masks
        actions = any_legal(masks)
        began = process_time()
        _, _, terminated, truncated, _ = envs.step(actions)
        masks = envs.action_masks()
        seconds = process_time() - began
        # Each end is followed by a step that only resets, which does not count.
        return size - int((terminated | truncated).sum()), seconds

    return step


def our_single(game: str) -> Step:
    env = gymnasium.env(game, None)
    env.reset(seed=0)
    mask = env.action_masks()

    def step() -> tuple[int, float]:
        nonlocal mask
        action = RNG.choice(np.flatnonzero(mask))
        began = process_time()
        if any(env.step(action)[2:4]):
            env.reset()
        mask = env.action_masks()
        return 1, process_time() - began

    return step


def our_pettingzoo(game: str) -> Step:
    table = pettingzoo.env(game)
    table.reset(seed=0)
    seen = table.last()[0]

    def step() -> tuple[int, float]:
        nonlocal seen
        action = RNG.choice(np.flatnonzero(seen["action_mask"]))
        began = process_time()
        table.step(action)
        if any(table.last(observe=False)[2:4]):
            table.reset()
        seen = table.last()[0]
        return 1, process_time() - began

    return step


def pgx_backgammon(size: int) -> Step:
    """A finished game is replaced by a start that was made beforehand, which spares pgx the work of a reset."""
    env = pgx.make("backgammon")
    key = jax.random.key(0)
    starts = states = jax.jit(jax.vmap(env.init))(jax.random.split(key, size))

    def step_one(state: Any, start: Any, action: Any, key: Any) -> Any:
        state = env.step(state, action, key)
        return jax.tree.map(partial(jax.numpy.where, state.terminated), start, state)

    step_all = jax.jit(jax.vmap(step_one))

    def step() -> tuple[int, float]:
        nonlocal key, states
        key, used = jax.random.split(key)
        actions = jax.numpy.asarray(any_legal(np.asarray(states.legal_action_mask)))
        actions, keys = jax.block_until_ready((actions, jax.random.split(used, size)))
        began = process_time()
        states = jax.block_until_ready(step_all(states, starts, actions, keys))
        return size, process_time() - began

    return step


def open_spiel(game: str) -> Step:
    """Its time step has each seat's observation, and lists the legal actions in place of a mask."""
    env = rl_environment.Environment(game)
    env.seed(0)
    now = env.reset()

    def step() -> tuple[int, float]:
        nonlocal now
        action = RNG.choice(now.observations["legal_actions"][now.current_player()])
        began = process_time()
        now = env.step([action])
        if now.last():
            now = env.reset()
        return 1, process_time() - began

    return step


def rate(step: Step, seconds: float) -> float:
    steps = 0
    spent = 0.0
    while spent < seconds:
        made, took = step()
        steps += made
        spent += took
    return steps / spent


def kilobytes_each(game: str, size: int, steps: int) -> float:
    """The peak of memory for each environment, with the arrays that a step returns."""
    tracemalloc.start()
    envs = gymnasium.vector_env(game, size)
    envs.reset(seed=0)
    for _ in range(steps):
        envs.step(envs.action_masks().argmax(axis=1))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / size / 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--envs", type=int, default=256)
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--seconds", type=float, default=0.2, help="for each environment in each round")
    asked = parser.parse_args()
    jax.config.update("jax_platforms", "cpu")
    peers = {"pgx backgammon": pgx_backgammon(asked.envs)}
    peers |= {f"OpenSpiel {game}": open_spiel(game) for game in SPIEL_GAMES}
    steppers = dict(peers)
    for game in GAMES:
        steppers[f"{game} vector"] = our_vector(game, asked.envs, None)
        steppers[f"{game} vector against random"] = our_vector(game, asked.envs, "random")
        steppers[f"{game} vector against easy"] = our_vector(game, asked.envs, "easy")
        steppers[f"{game} single"] = our_single(game)
        steppers[f"{game} PettingZoo"] = our_pettingzoo(game)
    for step in steppers.values():
        step()  # The first one compiles.
    rounds = [{name: rate(step, asked.seconds) for name, step in steppers.items()} for _ in range(asked.rounds)]
    for name in steppers:
        print(f"{name}: {mean([each[name] / 1000 for each in rounds]):.1f} thousand steps a second")
    for game in GAMES:
        for other in f"{game} PettingZoo", *peers:
            print(f"{game} vector / {other}: {mean([each[f'{game} vector'] / each[other] for each in rounds]):.1f}")
        for size, steps in (256, 10), (256, 2000), (4096, 10):
            print(f"{game}, {size} environments, {steps} steps: {kilobytes_each(game, size, steps):.1f} kB each")


if __name__ == "__main__":
    main()
