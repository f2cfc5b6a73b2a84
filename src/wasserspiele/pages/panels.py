"""The contents of a table's dialogs: its people, links to it, its dice and its ending."""

from collections import Counter
from itertools import product

from wasserspiele.bots.characters import CHARACTERS, Character, character_of
from wasserspiele.contracts.presenter import Ending
from wasserspiele.core.cast import Cast
from wasserspiele.core.record import Record
from wasserspiele.core.state import CHANCE
from wasserspiele.drawing.qr import qr_code
from wasserspiele.games import game_named
from wasserspiele.games.replay import start_of, states
from wasserspiele.locales import Words
from wasserspiele.pages.addresses import is_shut_in, sites
from wasserspiele.pages.exchange import Request, Response, as_html, as_json, route
from wasserspiele.pages.logbook.after_game import after_game
from wasserspiele.pages.updates import has_coach, role
from wasserspiele.pages.voyage import after_leg
from wasserspiele.play import links
from wasserspiele.play.challenge import day_at
from wasserspiele.play.commands import OfferLink
from wasserspiele.play.refusals import Conflict, Refused
from wasserspiele.play.services import Queue
from wasserspiele.play.view import View

_FACES = range(1, 7)


@route("GET", "/ui/tables/{id}/people")
async def people(request: Request) -> Response:
    view = await request.view()
    return _panel(request, "people", view, roles=[role(view, seat, request.t) for seat in view.seats])


@route("GET", "/ui/tables/{id}/joining")
async def joining(request: Request) -> Response:
    return _panel(request, "joining", await request.view(), name_length=request.tables.limits.name_length)


@route("GET", "/ui/tables/{id}/following")
async def following(request: Request) -> Response:
    return _panel(request, "following", await request.view())


@route("GET", "/ui/tables/{id}/invitation")
async def invitation(request: Request) -> Response:
    """Without a free seat, the link is one to watch."""
    view = await request.view()
    if view.invitation and view.status != "over":
        return _link_panel(request, view, "invite", f"#invite={view.invitation}")
    return _link_panel(request, view, "watch", "")


@route("POST", "/ui/tables/{id}/link")
async def private_link(request: Request) -> Response:
    command = request.read(OfferLink)
    view = await request.tables.send(request.table_id, request.who, command)
    purpose = "move" if view.seats[command.seat].mine else "give back"
    return _link_panel(request, view, purpose, f"#seat={links.key_of(request.who.device, command)}")


@route("POST", "/ui/network")
async def open_home_network(request: Request) -> Response:
    request.network.switch_home(opened=True)
    return as_json({"urls": request.network.home_sites})


@route("POST", "/ui/network/close")
async def close_home_network(request: Request) -> Response:
    request.network.switch_home(opened=False)
    return as_json({"urls": request.network.home_sites})


@route("GET", "/ui/tables/{id}/dice")
async def dice(request: Request) -> Response:
    view = await request.view()
    thrown = await request.work(Queue.for_game(view.ply), _thrown, await request.tables.record(view.id))
    throwers = [seat for seat in (*range(len(view.seats)), None) if seat in thrown]
    return _panel(request, "dice", view, rows=[(seat, [thrown[seat][face] for face in _FACES]) for seat in throwers])


@route("GET", "/ui/tables/{id}/ending")
async def ending(request: Request) -> Response:
    view, t = await request.view(), request.t
    if view.status != "over":
        raise Refused(Conflict.NOT_FINISHED)
    told = await request.work(Queue.for_game(view.ply), _ending, await request.tables.record(view.id), view.cast(t), t)
    coach = has_coach(request, view)
    after = await after_game(request, view)
    if view.game.presenter.is_for_children(view.state) and view.resigned is None:
        return _panel(request, "celebration", view, ending=told, after=after)
    table = await request.tables.keeper.table(view.id)
    return _panel(
        request,
        "ending",
        view,
        ending=told,
        after=after,
        sailed=after and after_leg(table, after.listing),
        day=view.is_member and day_at(table),
        coach=coach,
        proposed=coach and _next_opponent(view),
    )


def _next_opponent(view: View) -> Character | None:
    """For somebody who has played alone against bots: the next level up after a win, and down after a loss."""
    rivals = [character_of(seat.kind) for seat in view.seats if not seat.mine]
    if view.game.cooperative or len(rivals) != len(view.seats) - 1 or not rivals or not all(rivals):
        return None
    number = max(each.number for each in rivals if each) + (1 if view.seats[view.winners[0]].mine else -1)
    return next((each for each in CHARACTERS if each.number == number), None)


def _panel(request: Request, name: str, view: View, **context: object) -> Response:
    return as_html(request.render(f"table/{name}.html", view=view, names=view.cast(request.t).names, **context))


def _link_panel(request: Request, view: View, purpose: str, secret: str) -> Response:
    """The secret follows a `#`, which browsers send to no server, so that no proxy logs it."""
    at_home = request.network.is_own_computer
    link, *others = (f"{site}/tables/{view.id}{secret}" for site in sites(request))
    qr = None if is_shut_in(request) else qr_code(link)
    has_code = purpose == "invite" and request.codes is not None
    home = {"at_home": at_home, "can_close": at_home and request.network.can_close_home}
    return _panel(request, "link", view, purpose=purpose, link=link, others=others, qr=qr, has_code=has_code, **home)


def _ending(record: Record, cast: Cast, t: Words) -> Ending:
    return game_named(record.game).presenter.ending(start_of(record), record.actions, cast, t)


def _thrown(record: Record) -> dict[int | None, Counter[int]]:
    """How often each face came up, by the seat that threw. None gathers the rolls that were no one seat's."""
    presenter = game_named(record.game).presenter
    thrown: dict[int | None, Counter[int]] = {}
    for state, action in zip(states(record), record.actions, strict=False):
        if state.actor == CHANCE:
            faces = next(each for each in product(_FACES, repeat=state.dice) if state.outcome(each) == action)
            thrown.setdefault(presenter.roller(state), Counter()).update(faces)
    return thrown
