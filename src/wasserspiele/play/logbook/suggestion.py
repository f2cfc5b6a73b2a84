"""What a team could play next."""

from dataclasses import dataclass

from wasserspiele.contracts.logbook import NextStart
from wasserspiele.core.record import Record
from wasserspiele.games import game_named
from wasserspiele.games.replay import start_of
from wasserspiele.locales import Words
from wasserspiele.play.founding import Plan, SeatPlan
from wasserspiele.play.logbook.finished import Listing, set_up_of
from wasserspiele.play.logbook.summary import GameStanding


@dataclass(frozen=True)
class Suggestion:
    label: str
    plan: Plan


def suggest(listing: Listing, record: Record, standing: GameStanding, t: Words) -> Suggestion | None:
    """Of the game's next starts, the first among those that have been finished least often."""
    game = game_named(listing.game)

    def times_finished(start: NextStart) -> int:
        rescues = standing.set_ups.get(set_up_of(game.new(start.options)))
        return rescues.games if rescues else 0

    starts = game.chronicle.next_starts(start_of(record), t) if game.has("chronicle") else ()
    if not starts or not listing.mine:
        return None
    best = min(starts, key=times_finished)
    # People on other devices have to be invited again.
    seats = [
        SeatPlan(kind="open", look=seat.look)
        if seat.kind == "human" and number not in listing.mine
        else SeatPlan(kind=seat.kind, name=seat.name, look=seat.look)
        for number, seat in enumerate(listing.seats)
    ]
    own_dice = bool(record.dice and record.dice.source == "entered") and all(seat.kind != "open" for seat in seats)
    plan = Plan(
        game=game.name,
        seats=seats,
        options=best.options,
        scenery=record.scenery or [],
        own_dice=own_dice,
        hints=record.hints,
    )
    return Suggestion(best.label, plan)
