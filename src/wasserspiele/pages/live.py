"""A page's socket. It says when there is an update to fetch, and carries reactions and pointing."""

import json

from fastapi import APIRouter, WebSocket

from wasserspiele.core.state import Json
from wasserspiele.locales import N_, Words
from wasserspiele.pages.updates import stamp
from wasserspiele.play.snapshot import Snapshot
from wasserspiele.server.dependencies import Service
from wasserspiele.server.language import ViewerWords
from wasserspiele.server.sockets import follow
from wasserspiele.server.watching import Watch

router = APIRouter()

REACTIONS = {
    "hello": N_("Hello!"),
    "clever": N_("Good move!"),
    "oops": N_("Oops!"),
    "wait": N_("Let me think."),
    "thanks": N_("Thank you!"),
    "fun": N_("That was fun!"),
}
"""All that can be said at a table. Children play here, so there is no free text."""
DECLINED = "declined"
_SAID = {**REACTIONS, DECLINED: N_("I would like the move to stand.")}


def speaker(seen: Snapshot) -> int | None:
    """The seat for which a visitor speaks."""
    return next((number for number, seat in enumerate(seen.seats) if seat.mine), None)


@router.websocket("/ui/tables/{id}/live")
async def live(id: str, socket: WebSocket, tables: Service, t: ViewerWords) -> None:
    async def render(watch: Watch, signals: list[Json]) -> list[str]:
        seen = watch.snapshot()
        return [json.dumps({"stamp": stamp(seen), "remarks": [_remark(seen, signal, t) for signal in signals]})]

    async def hear(watch: Watch, message: Json) -> None:
        seen = watch.snapshot()
        seat = speaker(seen)
        reaction, place = message.get("reaction"), message.get("place")
        if seat is None:
            return
        if isinstance(reaction, str) and reaction in REACTIONS:
            tables.signal(id, {"seat": seat, "reaction": reaction})
        elif type(place) is int and place in range(len(seen.game.presenter.places(seen.state, t))):
            tables.signal(id, {"seat": seat, "place": place})

    await follow(socket, id, render, hear, heartbeat="{}")


def _remark(seen: Snapshot, signal: Json, t: Words) -> Json:
    seat = signal["seat"]
    name = seen.cast(t).names[seat]
    if "reaction" in signal:
        said = t(_SAID[signal["reaction"]])
        return {"seat": seat, "said": said, "text": f"{name}: {said}"}
    place = seen.game.presenter.places(seen.state, t)[signal["place"]]
    return {"seat": seat, "at": place.at, "text": t("{name} points at: {place}", name=name, place=place.name)}
