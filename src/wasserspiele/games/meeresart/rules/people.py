"""Which person is where. The rules only count swimmers, but a picture gives each of them a face.

A person has the number of the spot where they began, from 0. A state's `identities` list the people who are not aboard:
first those who wait, in the order of `waiting`, and then those with each rescuer in turn.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from wasserspiele.core.state import Event
from wasserspiele.games.meeresart.rules.events import PickedUp, Saved, SetDown
from wasserspiele.games.meeresart.rules.state import SeaState


@dataclass(frozen=True)
class Whereabouts:
    waiting: dict[str, int]
    """The person who waits on each field."""
    escorted: dict[str, list[int]]
    """The people with each rescuer, in the order in which they were picked up."""


def whereabouts(state: SeaState) -> Whereabouts:
    """Whoever is missing here is aboard."""
    people = iter(state.identities if _has_identities(state) else _first_identities(state))
    waiting = {field: next(people) for field in state.waiting}
    return Whereabouts(waiting, {each.name: list(islice(people, each.escorts)) for each in state.rescuers})


def follow(before: SeaState, events: Iterable[Event], after: SeaState) -> SeaState:
    """The state `after`, with each person where the events have taken them."""
    changes = [event for event in events if isinstance(event, PickedUp | SetDown | Saved)]
    if not changes:
        return after
    people = whereabouts(before)
    for event in changes:
        escorted = people.escorted[event.rescuer]
        match event:
            case PickedUp():
                escorted.append(people.waiting.pop(event.field))
            case SetDown():
                people.waiting[event.field] = escorted.pop()
            case Saved():
                escorted.clear()
    waiting = (people.waiting[field] for field in after.waiting)
    return after.with_identities((*waiting, *(person for each in people.escorted.values() for person in each)))


def _has_identities(state: SeaState) -> bool:
    """Whether the identities name each swimmer once. A state that was read from a position has none."""
    known = {person for person in state.identities if 0 <= person < state.options.swimmers}
    return len(known) == len(state.identities) == state.options.swimmers - state.saved


def _first_identities(state: SeaState) -> list[int]:
    """Someone who waits on a spot is that spot's person. The others get the highest numbers that are left."""
    spots = {spot: person for person, spot in enumerate(state.board.spots[: state.options.swimmers])}
    spare = [person for spot, person in spots.items() if spot not in state.waiting]
    waiting = [spots[field] if field in spots else spare.pop() for field in state.waiting]
    return waiting + [spare.pop() for each in state.rescuers for _ in range(each.escorts)]
