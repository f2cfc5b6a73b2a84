"""A voyage as one device has sailed it: the stars of each leg, and which legs are open."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil

from wasserspiele.contracts.game import Game
from wasserspiele.contracts.voyage import Leg
from wasserspiele.core.state import State
from wasserspiele.play.documents import LegResult
from wasserspiele.play.logbook.finished import Listing
from wasserspiele.play.progress import Progress
from wasserspiele.play.table import Table

MOST_STARS = 3


@dataclass(frozen=True)
class Goal:
    stars: int
    length: int
    """The longest game that earns them."""
    level: str
    """The level whose par that is."""


@dataclass(frozen=True)
class Stop:
    """A leg, and how far a device has come with it."""

    leg: Leg
    number: int
    result: LegResult
    is_open: bool


def goals(game: Game[State], leg: Leg, players: int) -> list[Goal]:
    """For the second star and the third. Finishing earns the first."""
    (weaker, loose), (stronger, tight) = game.voyage.pars(leg, players).items()
    return [Goal(2, max(ceil(loose), ceil(tight) + 1), weaker), Goal(MOST_STARS, ceil(tight), stronger)]


def stars_of(game: Game[State], leg: Leg, listing: Listing) -> int:
    """The last star is only for a game without help, since a takeback shows the coming rolls."""
    reached = [goal.stars for goal in goals(game, leg, len(listing.seats)) if listing.length <= goal.length]
    return min(max(reached, default=1), MOST_STARS - bool(listing.help))


def leg_at(table: Table) -> Leg | None:
    """The leg that a table plays. Only its start tells, so a rematch and a restored table count too."""
    return table.game.voyage.leg_of(table.start) if table.game.has("voyage") else None


async def note_leg(progress: Progress, table: Table, listing: Listing) -> None:
    """Keep the stars of a finished table, if it plays a leg. They stay when the logbook is deleted."""
    if (leg := leg_at(table)) and any(listing.seats[seat].won for seat in listing.mine):
        result = LegResult(stars=stars_of(table.game, leg, listing), scores={str(len(table.seats)): -listing.length})
        await progress.add((_key(table.game, leg), result))


async def stops_of(progress: Progress, game: Game[State]) -> list[Stop]:
    """A leg is open if it is the first, or if it or the one before it has been finished."""
    stored: Mapping[str, LegResult] = await progress.all(LegResult)
    results = [stored.get(_key(game, leg)) or LegResult() for leg in game.voyage.legs]
    return [
        Stop(leg, index + 1, results[index], index == 0 or bool(results[index].stars or results[index - 1].stars))
        for index, leg in enumerate(game.voyage.legs)
    ]


def _key(game: Game[State], leg: Leg) -> str:
    return f"{game.name}.{leg.key}"
