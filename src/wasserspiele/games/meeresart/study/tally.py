"""What the lab counts at sea, and what a game's length depends on."""

from math import log
from pathlib import Path
from random import Random

from wasserspiele.contracts.tally import Forecast, Measure, Tally
from wasserspiele.core.state import Json
from wasserspiele.games.meeresart.rules.board import shipped, shipped_names
from wasserspiele.games.meeresart.rules.events import Declared, Met, Quarrelled
from wasserspiele.games.meeresart.rules.options import DEFAULT_BOARD, FIGURES, LAUNCHES, PLAYERS
from wasserspiele.games.meeresart.rules.state import SeaState
from wasserspiele.locales import N_, Words


def _traits(state: SeaState) -> dict[str, float] | None:
    options = state.options
    board = next((name for name in shipped_names() if shipped(name) == state.board), None)
    if board is None:
        return None
    swimmers = log(options.swimmers / 5)
    players = log(options.players / 2)
    traits = {
        f"{board} swimmers={options.swimmers}": 1,
        f"{board} players={options.players}": 1,
        f"players={options.players} swimmers": swimmers,
        "figures": log(options.figures / 2),
        "lifebuoy": options.lifebuoy,
        "one_die": options.one_die,
    }
    # How much a harder launch or obstacles add depends on the board, the people in the water and the players.
    hindrances = {f"launch={options.launch}": options.launch > 1, f"obstacles={options.obstacles}": options.bad_total}
    for rule, holds in hindrances.items():
        if holds:
            traits |= {f"{board} {rule}": 1, f"{rule} swimmers": swimmers, f"{rule} players": players}
    return traits


def _sample(rng: Random) -> Json:
    """The usual values come up most often, so that the estimate is best for them."""
    board = rng.choice([DEFAULT_BOARD, *shipped_names()])
    players = rng.choice(PLAYERS)
    figures = rng.choice([FIGURES[players], rng.randint(1, 5)])
    most = min(len(shipped(board).spots), len(shipped(board).fields) - players * figures)
    if most < 1:
        return _sample(rng)
    return {
        "board": board,
        "players": players,
        "figures": figures,
        "swimmers": rng.choice([most, rng.randint(1, most)]),
        "launch": rng.choice([4, *LAUNCHES]) if players > 1 else 1,
        "one_die": rng.random() < 0.3,
        "lifebuoy": rng.random() < 0.4,
        "obstacles": rng.choice(["off", "off", "on", "hard"]),
    }


def _about(turns: int, t: Words) -> str:
    return t.plural("About {n} turn", "About {n} turns", turns)


TALLY = Tally(
    length=Measure("turns", N_("Turns"), lambda event: isinstance(event, Declared)),
    incidents=(
        Measure("encounters", N_("Encounters"), lambda event: isinstance(event, Met)),
        Measure("quarrels", N_("Quarrels"), lambda event: isinstance(event, Quarrelled)),
    ),
    forecast=Forecast(
        traits=_traits, weights=Path(__file__).with_name("lengths.json"), sample=_sample, about=_about, seconds=4
    ),
)
