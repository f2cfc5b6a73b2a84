"""A game's voyage: its map, the page of each leg, and the table at which a crew sails one."""

from contextlib import suppress
from dataclasses import dataclass

from pydantic import Field

from wasserspiele.contracts.game import Game
from wasserspiele.contracts.voyage import Leg
from wasserspiele.core.errors import InvalidInput
from wasserspiele.core.state import State
from wasserspiele.locales import Phrase
from wasserspiele.pages.exchange import Destination, Request, Response, as_html, as_json, route
from wasserspiele.pages.render import Renderer
from wasserspiele.play.commands import Identified
from wasserspiele.play.founding import Plan, SeatPlan
from wasserspiele.play.logbook.finished import Listing
from wasserspiele.play.refusals import Forbidden, Missing, Refused
from wasserspiele.play.services import Queue
from wasserspiele.play.table import Table
from wasserspiele.play.voyage import MOST_STARS, Goal, Stop, goals, leg_at, stars_of, stops_of

MOST_RUNNING = 50
"""So many of a device's latest unfinished tables are searched for one to go on with."""
_COLUMNS = {"narrow": 2, "wide": 5}


class _Crew(Identified):
    seats: list[SeatPlan] = Field(min_length=1, max_length=16)


@dataclass(frozen=True)
class AfterLeg:
    """What a table's ending says about the voyage."""

    stars: int
    next_goal: Goal | None
    is_held_back: bool
    """Whether only help has cost the last star."""
    next_leg: Leg | None


@route("GET", "/games/{game}/voyage")
async def map_page(request: Request) -> Response:
    game = request.game("voyage")
    stops = await _stops(request, game)
    return await request.work(Queue.PAGES, _map_page, game, stops, await _running(request, game), request.render)


@route("GET", "/games/{game}/voyage/{leg}")
async def leg_page(request: Request) -> Response:
    game = request.game("voyage")
    stop = await _stop(request, game)
    running = (await _running(request, game)).get(stop.leg.key)
    name_length = request.tables.limits.name_length
    return await request.work(Queue.PAGES, _leg_page, game, stop, running, name_length, request.render)


@route("GET", "/ui/voyages/{game}/{leg}/start")
async def start_to_print(request: Request) -> Response:
    """A leg that is not open yet can be printed too."""
    game = request.game("voyage")
    return as_json(_start(game, (await _stop(request, game)).leg, request.number("players")).position())


@route("POST", "/ui/voyages/{game}/{leg}/tables")
async def set_sail(request: Request) -> Response:
    game, crew = request.game("voyage"), request.read(_Crew)
    stop = await _stop(request, game)
    if not stop.is_open:
        raise Refused(Forbidden.LEG_CLOSED)
    if all(seat.kind != "human" for seat in crew.seats):
        raise InvalidInput("", Phrase("The crew needs somebody at this screen."))
    plan = Plan(game=game.name, seats=crew.seats, start=_start(game, stop.leg, len(crew.seats)).position())
    view = await request.tables.create(request.who, plan, crew.id)
    return as_json(Destination(f"/tables/{view.id}"), 201)


def after_leg(table: Table, listing: Listing) -> AfterLeg | None:
    game, leg = table.game, leg_at(table)
    if leg is None or not listing.mine:
        return None
    stars, legs = stars_of(game, leg, listing), game.voyage.legs
    goal = next((each for each in goals(game, leg, len(table.seats)) if each.stars > stars), None)
    following = legs[legs.index(leg) + 1 :]
    return AfterLeg(stars, goal, goal is not None and listing.length <= goal.length, next(iter(following), None))


async def _stops(request: Request, game: Game[State]) -> list[Stop]:
    with suppress(Refused):  # The logbook's own page tells why it takes no more games.
        await request.logbook.catch_up()
    return await stops_of(request.progress, game)


async def _stop(request: Request, game: Game[State]) -> Stop:
    for stop in await _stops(request, game):
        if stop.leg.key == request.params["leg"]:
            return stop
    raise Refused(Missing.NOT_FOUND)


async def _running(request: Request, game: Game[State]) -> dict[str, str]:
    """The id of the latest unfinished table of each leg, by the leg's key. The latest of all comes first."""
    found: dict[str, str] = {}
    for table in await request.tables.keeper.tables_of(request.who.device, MOST_RUNNING, "running"):
        if table.game is game and (leg := leg_at(table)):
            found.setdefault(leg.key, table.id)
    return found


def _start(game: Game[State], leg: Leg, players: int) -> State:
    if players not in game.players:
        least, most = game.players[0], game.players[-1]
        raise InvalidInput("", Phrase("A crew has {least} to {most} players.", least=least, most=most))
    return game.voyage.start(leg, players)


def _map_page(game: Game[State], stops: list[Stop], running: dict[str, str], render: Renderer) -> Response:
    unfinished = [stop for stop in stops if stop.is_open and not stop.result.stars]
    page = render(
        "voyage/map.html",
        game=game,
        stops=stops,
        running=running,
        current=next(iter(unfinished), None),
        maps={name: game.voyage.map(columns) for name, columns in _COLUMNS.items()},
        stars=sum(stop.result.stars for stop in stops),
        all_stars=MOST_STARS * len(stops),
    )
    return as_html(page)


def _leg_page(game: Game[State], stop: Stop, running: str | None, name_length: int, render: Renderer) -> Response:
    usual = min(game.players, key=lambda players: abs(players - 2))
    page = render(
        "voyage/leg.html",
        game=game,
        stop=stop,
        running=running,
        usual=usual,
        picture=game.presenter.board(game.voyage.start(stop.leg, usual), game.default_cast(usual, render.t), render.t),
        goals={players: goals(game, stop.leg, players) for players in game.players},
        name_length=name_length,
    )
    return as_html(page)
