"""What the lab counts at sea, and what a game's length depends on."""

from collections.abc import Sequence
from math import log
from pathlib import Path
from random import Random

from wasserspiele.contracts.tally import DerivedMeasure, Forecast, Measure, SeatMeasure, Tally
from wasserspiele.core.state import Event, Json
from wasserspiele.games.meeresart.rules.board import shipped, shipped_names
from wasserspiele.games.meeresart.rules.events import Cooperated, Declared, Met, Quarrelled, Rolled, Saved
from wasserspiele.games.meeresart.rules.options import DEFAULT_BOARD, FIGURES, LAUNCHES, PLAYERS
from wasserspiele.games.meeresart.rules.pieces import seat_of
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


def _between_players(event: Event) -> bool:
    """Whether it is a co-operation of two seats. One seat's rescuers can also meet each other."""
    return isinstance(event, Cooperated) and seat_of(event.arriver) != seat_of(event.resident)


def _longest_wait(events: Sequence[Event], players: int) -> int:
    """The most rolls in a row that fell in other seats' turns.

    Turns go round, so a wait always has the same number of them. But each encounter adds a roll to its turn.
    """
    rolls: list[int] = []
    for event in events:
        if isinstance(event, Declared):
            rolls.append(0)
        elif isinstance(event, Rolled | Cooperated | Quarrelled):
            rolls[-1] += 1
    return max((sum(rolls[turn : turn + players - 1]) for turn in range(len(rolls))), default=0)


def _rescued(event: Event, seat: int) -> int:
    return event.swimmers if isinstance(event, Saved) and seat_of(event.rescuer) == seat else 0


TALLY = Tally(
    length=Measure("turns", N_("Turns"), lambda event: isinstance(event, Declared)),
    incidents=(
        Measure("encounters", N_("Encounters"), lambda event: isinstance(event, Met)),
        Measure("quarrels", N_("Quarrels"), lambda event: isinstance(event, Quarrelled)),
        Measure("cooperations", N_("Co-operations between players"), _between_players),
    ),
    derived=(DerivedMeasure("longest_wait", N_("Longest wait, in rolls"), _longest_wait),),
    by_seat=(SeatMeasure("rescues", N_("Rescues by seat"), _rescued),),
    forecast=Forecast(
        traits=_traits, weights=Path(__file__).with_name("lengths.json"), sample=_sample, about=_about, seconds=4
    ),
)
