"""What the logbook adds to a game's ending: new achievements, a new best, and what to play next."""

from dataclasses import dataclass

from wasserspiele.contracts.logbook import Achievement
from wasserspiele.core.state import State
from wasserspiele.pages.exchange import Destination, Request, Response, as_json, route
from wasserspiele.play.commands import Identified
from wasserspiele.play.logbook.finished import FinishedGame, Listing, place_of
from wasserspiele.play.logbook.suggestion import Suggestion, suggest
from wasserspiele.play.refusals import Missing, Refused
from wasserspiele.play.view import View


@dataclass(frozen=True)
class AfterGame:
    listing: Listing
    achievements: list[Achievement[State]]
    is_best: bool
    suggestion: Suggestion | None


async def after_game(request: Request, view: View) -> AfterGame | None:
    """None if the game is not in the visitor's logbook, or cannot be entered."""
    if not view.is_member or view.status != "over":
        return None
    logbook, game = request.logbook, view.game
    try:
        key = await logbook.enter(await request.tables.keeper.table(view.id))
        finished = await request.progress.get(FinishedGame, key)
        # While earlier games are missing, nobody can tell what is new.
        is_complete = await logbook.catch_up()
        standings = await logbook.standings()
    except Refused:
        return None
    if finished is None:
        return None
    listing, place = finished.listing, place_of(key, finished.listing)
    names = {listing.seats[seat].name.casefold() for seat in listing.mine}
    theirs = [standings.names[name].at(game.name) for name in names & standings.names.keys() if is_complete]
    new = {key for standing in theirs for key, feat in standing.achievements.items() if feat.place == place}
    everyone = standings.everyone.at(game.name)
    rescues = everyone.set_ups.get(listing.set_up)
    suggestion = suggest(listing, finished.record, everyone, request.t) if finished.record else None
    return AfterGame(
        listing=listing,
        achievements=[each for each in game.chronicle.achievements if each.key in new] if new else [],
        is_best=is_complete and rescues is not None and rescues.games > 1 and rescues.best.place == place,
        suggestion=suggestion,
    )


@route("POST", "/ui/tables/{id}/next")
async def play_next(request: Request) -> Response:
    after = await after_game(request, await request.view())
    if after is None or after.suggestion is None:
        raise Refused(Missing.NOT_IN_LOGBOOK)
    view = await request.tables.create(request.who, after.suggestion.plan, request.read(Identified).id)
    return as_json(Destination(f"/tables/{view.id}"), 201)
