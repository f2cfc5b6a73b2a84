"""How long a game will probably take. `python -m tools.lengths` fits the weights to games played by `easy` bots."""

import json
from functools import cache
from importlib.resources import files
from math import exp

from wasserspiele.core.state import State
from wasserspiele.games import GAMES
from wasserspiele.locales import Words


def expected_length(state: State, t: Words) -> str | None:
    """A short sentence for the start of a game, or None where the stored runs allow no fair estimate."""
    length = estimate(state)
    if length is None:
        return None
    step = 1 if length < 20 else 5 if length < 100 else 10
    return GAMES[state.game].tally.about(step * round(length / step), t)


def estimate(state: State) -> float | None:
    game, weights = GAMES[state.game], _weights(state.game)
    traits = game.tally.traits(state)
    if traits is None or not traits.keys() <= weights.keys() or state != game.new(state.position()["options"]):
        return None
    return exp(sum(weights[name] * value for name, value in traits.items()))


@cache
def _weights(name: str) -> dict[str, float]:
    weights: dict[str, float] = json.loads(files(__package__).joinpath(name, "lengths.json").read_bytes())["weights"]
    return weights
