"""What no action may create or destroy in the two games, checked on the games of the conformance suite."""

import pytest

from tests.support.conformance import line
from tests.support.matches import MATCHES, title
from wasserspiele.core.state import Event
from wasserspiele.games.entengruetze.rules import events as pond_events
from wasserspiele.games.meeresart.rules import events as sea_events


def swimmers_are_conserved(state, action):
    before, (after, events) = state.position(), state.advance(action)
    position = after.position()
    escorted = sum(figure["escorts"] for figure in position["figures"].values())
    brought = sum(event.swimmers for event in events if isinstance(event, sea_events.Saved))
    assert len(set(position["waiting"])) + escorted + before["saved"] + brought == position["options"]["swimmers"]
    assert position["figures"].keys() == before["figures"].keys()
    assert position["turns"] - before["turns"] == (action in ("alone", "together"))


def discs_follow_the_animals(state, action):
    after, events = state.advance(action)
    expected = state.position()["discs"]
    for event in events:
        if isinstance(event, pond_events.Stepped | pond_events.Driven):
            across, up = event.target.x - event.origin.x, event.target.y - event.origin.y
            for colour, change in {"red": across, "green": -across, "blue": up, "yellow": -up}.items():
                expected[event.animal.seat][colour] += change
    assert after.position()["discs"] == expected
    assert {(discs["red"] + discs["green"], discs["blue"] + discs["yellow"]) for discs in expected} == {(28, 28)}


@pytest.mark.parametrize("index", range(len(MATCHES)), ids=map(title, MATCHES))
def test_nothing_is_lost(index):
    steps = line(index)
    conserved = {"entengruetze": discs_follow_the_animals, "meeresart": swimmers_are_conserved}[steps[0][0].game]
    for state, action in steps[:-1]:
        conserved(state, action)


def test_these_games_meet_every_kind_of_event():
    taken = (step for index in range(len(MATCHES)) for step in line(index)[:-1])
    happened = {type(event) for state, action in taken for event in state.advance(action)[1]}
    defined = (*vars(pond_events).values(), *vars(sea_events).values())
    kinds = {kind for kind in defined if isinstance(kind, type) and issubclass(kind, Event)}
    # A pond in which a seat has no step must be built on purpose.
    assert kinds - happened == {Event, pond_events.Passed}
