"""The values that events carry are those of the state after them. Views and reasons rely on that."""

import pytest

import wasserspiele as ws
from tests.support.matches import MATCHES, play, title
from wasserspiele.games.entengruetze.rules.events import Ate, Driven, MarkerSlipped, Stepped
from wasserspiele.games.meeresart.rules.events import Cooperated, Moved, PickedUp, Quarrelled, Rolled, SetDown


def actions_of(game, options):
    """For each action of a game: the state before it, the state after it, and its events."""
    *steps, _ = play(ws.new_game(game, **options), seed=1, limit=300)
    return [(state, *state.advance(action)) for state, action in steps]


@pytest.mark.parametrize("match", [match for match in MATCHES if match[0] == "entengruetze"], ids=title)
def test_events_in_the_pond_tell_how_discs_and_markers_changed(match):
    for before, after, events in actions_of(*match):
        markers = list(before.markers)
        for event in events:
            match event:
                case Stepped() | Driven():
                    seat, length = event.animal.seat, event.length if isinstance(event, Driven) else 1
                    assert after.discs(seat)[event.raised] - before.discs(seat)[event.raised] == length
                case Ate(animal=(seat, colour)):
                    assert event.values == (after.discs(seat)[colour], after.discs(seat)[colour.opposite])
                    assert event.worth == event.values[0] - event.values[1]
                    assert event.moved == event.marker - markers[seat]
                    markers[seat] = event.marker
                case MarkerSlipped():
                    markers[event.seat] = event.marker
        assert tuple(markers) == after.markers


@pytest.mark.parametrize("match", [match for match in MATCHES if match[0] == "meeresart"], ids=title)
def test_events_at_sea_tell_what_was_rolled_and_who_owes_and_escorts_what(match):
    for before, after, events in actions_of(*match):
        escorts = {}
        for event in events:
            match event:
                case Rolled():
                    assert sum(event.faces) + event.bonus == event.total == after.total
                case Moved():
                    assert event.steps == (before.owed[0].steps if before.owed else before.total)
                    assert event.owed == before.owed[1:]
                    assert event.dodged == (event.way == "homeward" and not before.owed)
                case Cooperated() | Quarrelled():
                    assert event.swims == after.owed[:2]
                case PickedUp() | SetDown():
                    escorts[event.rescuer] = event.escorts
        assert escorts == {name: after.rescuer(name).escorts for name in escorts}
