"""The contents of a table's dialogs: its people, links to it, its dice and its ending."""

import asyncio
from collections import Counter
from itertools import product

from fastapi import APIRouter, Request
from markupsafe import Markup
from starlette.responses import HTMLResponse, Response

from wasserspiele.core.record import Record
from wasserspiele.core.state import CHANCE
from wasserspiele.games.replay import start_of, states
from wasserspiele.pages.render import fragment, root_of
from wasserspiele.pages.updates import role
from wasserspiele.play.refusals import Conflict, Refused
from wasserspiele.play.snapshot import Snapshot
from wasserspiele.server.dependencies import HomeNetwork, Service, Who
from wasserspiele.server.lan import Lan, qr_svg
from wasserspiele.server.language import ViewerWords, words_of

router = APIRouter(prefix="/ui/tables/{id}")

_FACES = range(1, 7)


@router.get("/people")
async def people(id: str, request: Request, tables: Service, who: Who, t: ViewerWords) -> Response:
    seen = await tables.snapshot(id, who)
    return _panel(request, "people", seen, roles=[role(seen, seat, t) for seat in seen.seats])


@router.get("/joining")
async def joining(id: str, request: Request, tables: Service, who: Who) -> Response:
    return _panel(request, "joining", await tables.snapshot(id, who), name_length=tables.limits.name_length)


@router.get("/invitation")
async def invitation(id: str, request: Request, tables: Service, who: Who, lan: HomeNetwork) -> Response:
    """Without a free seat, the link is one to watch."""
    seen = await tables.snapshot(id, who)
    key = seen.invitation if seen.status != "over" else None
    return _link_panel(request, lan, seen, "invite" if key else "watch", f"#invite={key}" if key else "")


@router.post("/moving")
async def moving(
    id: str, request: Request, tables: Service, who: Who, lan: HomeNetwork, seat: int | None = None
) -> Response:
    key = await tables.offer_link(id, who, seat)
    return _link_panel(request, lan, await tables.snapshot(id, who), "move", f"#seat={key}")


@router.post("/network")
async def network(request: Request, lan: HomeNetwork) -> dict[str, list[str]]:
    return {"urls": await lan.open_for(request)}


@router.get("/dice")
async def dice(id: str, request: Request, tables: Service, who: Who) -> Response:
    seen = await tables.snapshot(id, who)
    thrown = await asyncio.to_thread(_thrown, seen, await tables.record(id))
    rows = [
        (seat, [thrown[seat][face] for face in _FACES]) for seat in (*range(len(seen.seats)), None) if seat in thrown
    ]
    return _panel(request, "dice", seen, rows=rows)


@router.get("/ending")
async def ending(id: str, request: Request, tables: Service, who: Who, t: ViewerWords) -> Response:
    seen = await tables.snapshot(id, who)
    if seen.status != "over":
        raise Refused(Conflict.NOT_FINISHED)
    record = await tables.record(id)
    told = await asyncio.to_thread(seen.game.presenter.ending, start_of(record), record.actions, seen.cast(t), t)
    return _panel(request, "ending", seen, ending=told, coach=tables.has_coach)


def _panel(request: Request, name: str, seen: Snapshot, **context: object) -> Response:
    names = seen.cast(words_of(request)).names
    return HTMLResponse(fragment(request, f"table/{name}.html", seen=seen, names=names, **context))


def _link_panel(request: Request, lan: Lan, seen: Snapshot, purpose: str, secret: str) -> Response:
    """The secret follows a `#`, which browsers send to no server, so that no proxy logs it."""
    at_home = lan.is_own_computer(request)
    sites = lan.urls if at_home else []
    site = f"{request.url.scheme}://{request.url.netloc}{root_of(request)}"
    link, *others = (f"{each}/tables/{seen.id}{secret}" for each in sites or [site])
    closed = at_home and not sites
    qr = None if closed else Markup(qr_svg(link))
    return _panel(request, "link", seen, purpose=purpose, link=link, others=others, qr=qr, at_home=at_home)


def _thrown(seen: Snapshot, record: Record) -> dict[int | None, Counter[int]]:
    """How often each face came up, by the seat that threw. None gathers the rolls that were no one seat's."""
    thrown: dict[int | None, Counter[int]] = {}
    for state, action in zip(states(record), record.actions, strict=False):
        if state.actor == CHANCE:
            faces = next(each for each in product(_FACES, repeat=state.dice) if state.outcome(each) == action)
            thrown.setdefault(seen.game.presenter.roller(state), Counter()).update(faces)
    return thrown
