"""How long a game will probably take. `python -m tools.lengths` fits the weights to games played by `easy` bots."""

import json
from functools import cache
from importlib.resources import files
from math import exp

from wasserspiele.core.state import State
from wasserspiele.games import GAMES
from wasserspiele.locales import Words

THINKING = 10
"""The seconds that a person is allowed for a turn. This is an assumption, not a measurement."""


def expected_length(state: State, people: int, t: Words) -> str | None:
    """A short sentence for the start of a game, or None where the stored runs allow no fair estimate.

    `people` is the number of seats that no bot takes.
    """
    length, tally = estimate(state), GAMES[state.game].tally
    if length is None:
        return None
    turns = length * state.players if tally.in_rounds else length
    minutes = turns * (tally.seconds + THINKING * people / state.players) / 60
    about = tally.about(_rounded(length, exact_below=20), t)
    return t.plural(
        "{length}, roughly {n} minute", "{length}, roughly {n} minutes", _rounded(minutes, exact_below=5), length=about
    )


def _rounded(number: float, exact_below: int) -> int:
    step = 1 if number < exact_below else 5 if number < 100 else 10
    return max(1, step * round(number / step))


def estimate(state: State) -> float | None:
    game, weights = GAMES[state.game], _weights(state.game)
    traits = game.tally.traits(state)
    if traits is None or not traits.keys() <= weights.keys() or state != game.new(state.position()["options"]):
        return None
    return exp(sum(weights[name] * value for name, value in traits.items()))


@cache
def _weights(name: str) -> dict[str, float]:
    weights: dict[str, float] = json.loads(files(__package__).joinpath(name, "study", "lengths.json").read_bytes())[
        "weights"
    ]
    return weights
