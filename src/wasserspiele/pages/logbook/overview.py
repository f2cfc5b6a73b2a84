"""The logbook's pages: the overview, and the list of all games. Either can be narrowed to one name."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from urllib.parse import urlencode

from wasserspiele.bots.characters import CHARACTERS
from wasserspiele.bots.scales import TURNS
from wasserspiele.contracts.game import Game
from wasserspiele.core.state import State
from wasserspiele.games import GAMES
from wasserspiele.games.replay import start_of
from wasserspiele.pages.exchange import Request, Response, as_html, as_json, route
from wasserspiele.pages.logbook.cards import GameCard, card_of, duration, moment_of, unit_of
from wasserspiele.pages.logbook.plots import Plot, duels_plot, rescues_plot
from wasserspiele.pages.pars import Pars, pars_key, pars_of
from wasserspiele.play.logbook.finished import FinishedGame, Listing, key_at
from wasserspiele.play.logbook.summary import GameStanding, Rescues, Standing, Standings
from wasserspiele.play.refusals import Missing, Refused
from wasserspiele.play.services import Queue

LATEST_GAMES = 3
GAMES_ON_A_PAGE = 20
SET_UPS_ON_A_PAGE = 6


@dataclass(frozen=True)
class _SetUp:
    name: str
    details: str
    rescues: Rescues
    best: GameCard
    par: int | None


@dataclass(frozen=True)
class _Section:
    """About one of the games."""

    game: Game[State]
    standing: GameStanding
    set_ups: list[_SetUp]
    has_more_set_ups: bool
    plot: Plot | None
    plotted: _SetUp | None


@dataclass(frozen=True)
class _Opened:
    standings: Standings
    name: str | None
    """In folded case. None for everyone."""
    is_complete: bool
    trouble: str

    @property
    def standing(self) -> Standing:
        return self.standings.everyone if self.name is None else self.standings.names[self.name]

    def query(self, **more: object) -> str:
        pairs = ({} if self.name is None else {"name": self.name}) | more
        return f"?{urlencode(pairs)}" if pairs else ""


@route("GET", "/logbook")
async def overview(request: Request) -> Response:
    opened = await _open(request)
    sections = [await _section(request, game, opened.standing.at(name)) for name, game in GAMES.items()]
    cards, _ = await _cards(request, opened, LATEST_GAMES)
    return await _page(request, "overview", opened, sections=sections, cards=cards)


@route("GET", "/logbook/games")
async def all_games(request: Request) -> Response:
    opened = await _open(request)
    cards, further = await _cards(request, opened, GAMES_ON_A_PAGE)
    return await _page(request, "games", opened, cards=cards, further=further)


@route("GET", "/logbook/set-ups/{game}")
async def all_set_ups(request: Request) -> Response:
    opened, game, first = await _open(request), request.game(), max(request.number("first", 0), 0)
    section = await _section(request, game, opened.standing.at(game.name), first)
    return await _page(request, "set-ups", opened, section=section, further=first + SET_UPS_ON_A_PAGE)


@route("POST", "/ui/logbook/catch-up")
async def catch_up(request: Request) -> Response:
    is_complete = await request.logbook.catch_up()
    return as_json({"done": is_complete, "games": (await request.logbook.standings()).everyone.games})


@route("GET", "/ui/logbook/games/{key}/record")
async def record(request: Request) -> Response:
    game = await request.logbook.game(request.params["key"])
    if game.record is None:
        raise Refused(Missing.NO_RECORD)
    return as_json(game.record.data())


@route("GET", "/ui/logbook/games/{key}/par")
async def par(request: Request) -> Response:
    game = await request.logbook.game(request.params["key"])
    return as_json(game.record and _par(await pars_of(request, start_of(game.record))))


async def _open(request: Request) -> _Opened:
    try:
        is_complete, trouble = await request.logbook.catch_up(), ""
    except Refused as refused:
        is_complete, trouble = True, refused.worded(request.t)
    standings = await request.logbook.standings()
    name = request.query.get("name")
    return _Opened(standings, name if name in standings.names else None, is_complete, trouble)


async def _cards(request: Request, opened: _Opened, most: int) -> tuple[list[tuple[GameCard, bool]], str]:
    """Each with whether its table is still there, and the place after which more games follow, if any do."""
    only = None if opened.name is None else opened.standing
    found = await request.logbook.listings(most + 1, request.query.get("after", ""), only)
    shown = list(found.items())[:most]
    cards = [
        (card_of(place, listing, request.t), await request.logbook.table_of(listing) is not None)
        for place, listing in shown
        if listing.game in GAMES
    ]
    return cards, shown[-1][0] if len(found) > most else ""


async def _section(request: Request, game: Game[State], standing: GameStanding, first: int = 0) -> _Section:
    """The set-ups that were played last come first. The plot is of the first among them that was played twice."""
    latest = sorted(standing.set_ups.values(), key=lambda each: each.recent[-1], reverse=True)
    last = first + SET_UPS_ON_A_PAGE
    set_ups = [found for rescues in latest[first:last] if (found := await _set_up(request, game, rescues))]
    plotted = next((each for each in set_ups if each.rescues.games > 1), None)
    plot = duels_plot(standing.duels, len(CHARACTERS)) if len(standing.duels) > 1 else None
    if plotted:
        plot = rescues_plot([length for _, length in plotted.rescues.recent], plotted.par)
    return _Section(game, standing, set_ups, len(latest) > last, plot, plotted)


async def _set_up(request: Request, game: Game[State], rescues: Rescues) -> _SetUp | None:
    best = await request.progress.get(FinishedGame, key_at(rescues.best.place))
    if best is None:  # Another page is deleting it.
        return None
    listing: Listing = best.listing
    name, details = game.title, ""
    if best.record and game.has("chronicle"):
        name, details = game.chronicle.describe(start_of(best.record), request.t)
    known = await request.progress.get(Pars, pars_key(game.name, listing.set_up))
    card = card_of(rescues.best.place, listing, request.t)
    return _SetUp(name, details, rescues, card, _par(known.levels) if known else None)


def _par(levels: Mapping[str, float]) -> int | None:
    """That of the best level."""
    return TURNS.rounded(min(levels.values())) if levels else None


async def _page(request: Request, name: str, opened: _Opened, **context: object) -> Response:
    people = sorted(opened.standings.names.items(), key=lambda each: each[1].latest)
    helpers = {"duration": duration, "moment_of": moment_of, "unit_of": unit_of, "key_at": key_at}
    context |= {"opened": opened, "people": people, "has_coach": request.tables.thinker.has_coach, "games": GAMES}
    return as_html(
        await request.work(Queue.PAGES, partial(request.render, f"logbook/{name}.html", **context, **helpers))
    )
