"""The end of a game, and its story in figures."""

from collections.abc import Sequence
from math import ceil

from wasserspiele.contracts.presenter import Ending
from wasserspiele.core.state import Event, play_through
from wasserspiele.games.entengruetze.art.effects import celebration, signed
from wasserspiele.games.entengruetze.rules.events import Ate, Driven, Passed, Stepped, Tussled
from wasserspiele.games.entengruetze.rules.state import PondState
from wasserspiele.games.entengruetze.view.winning import fields_to_go
from wasserspiele.games.entengruetze.view.wording import Wording


def ending(state: PondState, actions: Sequence[str], say: Wording) -> Ending:
    t = say.t
    state, events = play_through(state, actions)
    first, second, *_ = sorted(range(state.players), key=lambda seat: (seat != state.winner, fields_to_go(state, seat)))
    if behind := fields_to_go(state, second):
        line = t.plural(
            "Full and happy at the goal stone. {name} had just {n} field to go.",
            "Full and happy at the goal stone. {name} had {n} fields to go.",
            behind,
            name=say.name(second),
        )
    else:
        line = t("What a finish: {name} reached the goal stone in the same move!", name=say.name(second))
    headline = t("{name} rules the pond!", name=say.name(first))
    return Ending(headline, line, celebration(say.cast.looks[first]), _figures(events, state.players, say))


def _figures(events: list[Event], players: int, say: Wording) -> tuple[tuple[str, str], ...]:
    t = say.t
    rounds = ceil(sum(isinstance(event, Stepped | Passed) for event in events) / players)
    meals = [event for event in events if isinstance(event, Ate)]
    tussles = sum(isinstance(event, Tussled) for event in events)
    figures = [
        (str(rounds), t.plural("round in the pond", "rounds in the pond", rounds)),
        (str(len(meals)), t.plural("helping of duckweed", "helpings of duckweed", len(meals))),
        (str(tussles), t.plural("tussle", "tussles", tussles)),
    ]
    by_worth = sorted(meals, key=lambda meal: meal.worth)
    if meals and (best := by_worth[-1]).worth > 0:
        figures.append((signed(best.worth), t("best meal: {name}", name=say.name(best.animal.seat))))
    if meals and (worst := by_worth[0]).worth < 0:
        figures.append((signed(worst.worth), t("worst tummy ache: {name}", name=say.name(worst.animal.seat))))
    drives = [(event.length, event.by.seat) for event in events if isinstance(event, Driven)]
    if drives:
        length, seat = max(drives)
        figures.append((str(length), t("longest drive: {name}", name=say.name(seat))))
    return tuple(figures)
