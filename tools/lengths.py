"""Renew the expected lengths that the new-game form shows: `python -m tools.lengths`.

The lab plays one game of `easy` bots for each of many random sets of options. A game's mean length is then fitted as
the exponential of a weighted sum of its traits, and the weights go to the file that the game's `Forecast` names.
"""

import json
from random import Random
from typing import Any

import numpy as np

from wasserspiele.contracts.game import Game
from wasserspiele.contracts.tally import CAP, Forecast
from wasserspiele.core.state import Json
from wasserspiele.games import GAMES
from wasserspiele.games.lengths import forecast_of
from wasserspiele.lab.entrants import Entrant
from wasserspiele.lab.plan import Plan, Variant
from wasserspiele.lab.playing import play

GAMES_PLAYED = 6000
SEED = 1


def fit(traits: list[dict[str, float]], lengths: list[int]) -> dict[str, float]:
    """Gamma regression with a log link, since the spread of a length grows with its mean."""
    names = sorted({name for each in traits for name in each})
    design = np.array([[each.get(name, 0) for name in names] for each in traits], float)
    solver = np.linalg.pinv(design)
    weights = solver @ np.log(lengths)
    for _ in range(50):
        weights += solver @ (np.array(lengths) / np.exp(design @ weights) - 1)
    return {name: round(float(weight), 4) for name, weight in zip(names, weights, strict=True)}


def measure(game: Game[Any], forecast: Forecast, games: int) -> Json:
    rng = Random(SEED)
    traits = []
    lengths = []
    for number in range(games):
        start = game.new(forecast.sample(rng))
        played = play(Plan((Variant({}, start),), (Entrant("easy", "easy"),), games, SEED, CAP), number)
        if played.finished and (known := forecast.traits(start)):
            traits.append(known)
            lengths.append(played.counts[0])
    facts: Json = {"rules": game.rules_version, "seed": SEED, "games": games, "cut_off": games - len(lengths)}
    return facts | {"weights": fit(traits, lengths)}


if __name__ == "__main__":
    for game in GAMES.values():
        if forecast := forecast_of(game):
            text = json.dumps(measure(game, forecast, GAMES_PLAYED), indent=2, ensure_ascii=False)
            forecast.weights.write_text(text + "\n", encoding="utf-8")
            print(f"Wrote {forecast.weights}")
