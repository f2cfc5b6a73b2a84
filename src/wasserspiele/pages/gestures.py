"""What a table's page hears without asking: updates, and others' reactions and pointing."""

from dataclasses import dataclass

from wasserspiele.core.state import Json
from wasserspiele.drawing.svg import Point
from wasserspiele.locales import N_, Words
from wasserspiele.pages.exchange import Request
from wasserspiele.pages.updates import Facts, Update, facts_for, short_update, stamp
from wasserspiele.play.view import View

REACTIONS = {
    "hello": N_("Hello!"),
    "clever": N_("Good move!"),
    "oops": N_("Oops!"),
    "wait": N_("Let me think."),
    "thanks": N_("Thank you!"),
    "fun": N_("That was fun!"),
}
"""All that can be said at a table. Children play here, so there is no free text."""


@dataclass(frozen=True)
class Gesture:
    seat: int
    text: str
    """For a screen reader."""
    said: str = ""
    at: Point | None = None
    """The field that is pointed at."""


@dataclass(frozen=True)
class News:
    stamp: str
    """A page that has another stamp after this news fetches an update."""
    gestures: list[Gesture]
    update: Update | None = None
    since: int = 0
    """The version that a page must have reached to make use of the update."""


class Messenger:
    """Makes the news for one page. It assumes that the page has caught up with the news before."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self._told: tuple[int, str] | None = None

    async def news(self, view: View, signals: list[Json]) -> News:
        gestures = [_gesture(view, signal, self._request.t) for signal in signals]
        now = stamp(view)
        told, self._told = self._told, (view.version, now)
        if told is None or told[1] == now:
            return News(now, gestures)
        facts = await facts_for(self._request, view, told[0])
        if not facts.are_few or _is_own_move(facts):
            return News(now, gestures)
        return News(now, gestures, short_update(facts), told[0])


def signal_from(view: View, message: Json, t: Words) -> Json | None:
    """What a page's message passes on to all who watch, if it is one that its sender may send."""
    seat = next((number for number, seat in enumerate(view.seats) if seat.mine), None)
    reaction, place = message.get("reaction"), message.get("place")
    if seat is None:
        return None
    if isinstance(reaction, str) and reaction in REACTIONS:
        return {"seat": seat, "reaction": reaction}
    if type(place) is int and place in range(len(view.game.presenter.places(view.state, t))):
        return {"seat": seat, "place": place}
    return None


def _is_own_move(facts: Facts) -> bool:
    """Then the page gets the update as the answer to its command."""
    return any(
        entry.kind == "action" and not entry.bot and entry.seat is not None and facts.view.seats[entry.seat].mine
        for entry, _ in facts.entries
    )


def _gesture(view: View, signal: Json, t: Words) -> Gesture:
    seat = signal["seat"]
    name = view.cast(t).names[seat]
    if "reaction" in signal:
        said = t(REACTIONS[signal["reaction"]])
        return Gesture(seat, f"{name}: {said}", said=said)
    place = view.game.presenter.places(view.state, t)[signal["place"]]
    return Gesture(seat, t("{name} points at: {place}", name=name, place=place.name), at=place.at)
