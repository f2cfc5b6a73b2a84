"""What a table's page hears without asking: that there is an update to fetch, and others' reactions and pointing."""

from dataclasses import dataclass

from wasserspiele.core.state import Json
from wasserspiele.drawing.svg import Point
from wasserspiele.locales import N_, Words
from wasserspiele.pages.updates import stamp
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
    gestures: list[Gesture]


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


def news(view: View, signals: list[Json], t: Words) -> News:
    return News(stamp(view), [_gesture(view, signal, t) for signal in signals])


def _gesture(view: View, signal: Json, t: Words) -> Gesture:
    seat = signal["seat"]
    name = view.cast(t).names[seat]
    if "reaction" in signal:
        said = t(REACTIONS[signal["reaction"]])
        return Gesture(seat, f"{name}: {said}", said=said)
    place = view.game.presenter.places(view.state, t)[signal["place"]]
    return Gesture(seat, t("{name} points at: {place}", name=name, place=place.name), at=place.at)
