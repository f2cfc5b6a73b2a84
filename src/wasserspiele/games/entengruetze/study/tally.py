"""What the lab counts in the pond, and what a game's length depends on."""

from math import log
from pathlib import Path
from random import Random
from statistics import fmean

from wasserspiele.contracts.tally import Forecast, Measure, Tally
from wasserspiele.core.state import Json
from wasserspiele.games.entengruetze.rules.events import Ate, Passed, Stepped, Tussled
from wasserspiele.games.entengruetze.rules.options import GOALS, PLAYERS
from wasserspiele.games.entengruetze.rules.state import PondState
from wasserspiele.locales import N_, Words


def _traits(state: PondState) -> dict[str, float] | None:
    options = state.options
    if options.each_step == "marker":
        return None  # The better the players block, the longer it takes, without bound.
    nearest = log(min(options.goals) / 60)
    return {
        f"players={options.players}": 1,
        f"players={options.players} goal": nearest,
        "goal²": nearest**2,
        "head start": 1 - fmean((min(options.goals) / goal) ** 2 for goal in options.goals),
        "driven_eats": options.driven_eats,
    }


def _sample(rng: Random) -> Json:
    players = rng.choice(PLAYERS)
    goals = [round(GOALS[0] * (GOALS[-1] / GOALS[0]) ** rng.random()) for _ in range(players)]
    return {"players": players, "goal": rng.choice([goals, goals[0], goals[0]]), "driven_eats": rng.random() < 0.5}


def _about(rounds: int, t: Words) -> str:
    return t.plural("About {n} round", "About {n} rounds", rounds)


TALLY = Tally(
    length=Measure("rounds", N_("Rounds"), lambda event: isinstance(event, Stepped | Passed)),
    incidents=(
        Measure("tussles", N_("Tussles"), lambda event: isinstance(event, Tussled)),
        Measure("meals", N_("Meals"), lambda event: isinstance(event, Ate)),
    ),
    in_rounds=True,
    forecast=Forecast(
        traits=_traits, weights=Path(__file__).with_name("lengths.json"), sample=_sample, about=_about, seconds=2
    ),
)
