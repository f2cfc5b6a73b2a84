"""How long a game will probably take. `python -m tools.lengths` fits the weights to games played by `easy` bots."""

import json
from functools import cache
from math import exp
from pathlib import Path
from typing import Any

from wasserspiele.contracts.game import Game
from wasserspiele.contracts.tally import Forecast
from wasserspiele.core.state import State
from wasserspiele.games import GAMES
from wasserspiele.locales import Words

THINKING = 10
"""The seconds that a person is allowed for a turn. This is an assumption, not a measurement."""


def forecast_of(game: Game[Any]) -> Forecast | None:
    return game.tally.forecast if game.has("tally") else None


def expected_length(state: State, people: int, t: Words) -> str | None:
    """A short sentence for the start of a game, or None if there is no fair estimate.

    `people` is the number of seats that no bot takes.
    """
    game = GAMES[state.game]
    forecast = forecast_of(game)
    length = estimate(state)
    if forecast is None or length is None:
        return None
    turns = length * state.players if game.tally.in_rounds else length
    minutes = turns * (forecast.seconds + THINKING * people / state.players) / 60
    about = forecast.about(_rounded(length, exact_below=20), t)
    return t.plural(
        "{length}, roughly {n} minute", "{length}, roughly {n} minutes", _rounded(minutes, exact_below=5), length=about
    )


def _rounded(number: float, exact_below: int) -> int:
    step = 1 if number < exact_below else 5 if number < 100 else 10
    return max(1, step * round(number / step))


def estimate(state: State) -> float | None:
    """The expected length from a start, in the unit of the game's tally. Only the usual starts have been measured."""
    game = GAMES[state.game]
    forecast = forecast_of(game)
    if forecast is None or state != game.new(state.position()["options"]):
        return None
    traits = forecast.traits(state)
    weights = _weights(forecast.weights)
    if traits is None or not traits.keys() <= weights.keys():
        return None
    return exp(sum(weights[name] * value for name, value in traits.items()))


@cache
def _weights(file: Path) -> dict[str, float]:
    return dict(json.loads(file.read_bytes())["weights"])
