"""Each person keeps their face, from the water to the boat."""

from collections import Counter
from dataclasses import replace

import pytest

from tests.support.matches import MATCHES, play, title
from tests.support.tables import HOST, sitting
from wasserspiele.games.meeresart import GAME
from wasserspiele.games.meeresart.rules.events import PickedUp, Saved, SetDown
from wasserspiele.games.meeresart.rules.people import whereabouts
from wasserspiele.locales import words
from wasserspiele.pages.presentation import Presentation
from wasserspiele.play import rows
from wasserspiele.play.log import with_states

EN = words("en")
SEAS = [match for match in MATCHES if match[0] == "meeresart"]


def places(state):
    people = whereabouts(state)
    escorted = {person: name for name, people in people.escorted.items() for person in people}
    away = escorted | {person: field for field, person in people.waiting.items()}
    return [away.get(person, "boat") for person in range(state.options.swimmers)]


def journeys(events):
    for event in events:
        match event:
            case PickedUp():
                yield event.field, event.rescuer
            case SetDown():
                yield event.rescuer, event.field
            case Saved():
                yield from [(event.rescuer, "boat")] * event.swimmers


@pytest.mark.parametrize("match", SEAS, ids=title)
def test_a_person_changes_places_only_by_being_picked_up_set_down_or_saved(match):
    start = GAME.new(match[1])
    assert places(start) == list(start.board.spots[: start.options.swimmers])
    for state, action in list(play(start, seed=1, limit=1500))[:-1]:
        after, events = state.advance(action)
        # With a lifebuoy, one action can set someone down and pick them up again.
        ways = Counter(journeys(events))
        if not any((end, origin) in ways for origin, end in ways):
            assert Counter(way for way in zip(places(state), places(after), strict=True) if way[0] != way[1]) == ways


def after_fetching(first, second):
    """A table whose only rescuer has both people in its lifebuoy, picked up in this order, and stands on `left`."""
    sea = {
        "boat": {"x": 0, "y": 0},
        "fields": [{"id": name, "x": 20 * n, "y": 20} for n, name in enumerate(["fork", "left", "right"])],
        "paths": [["boat", "fork", "left", "right", "fork"]],
        "spots": ["left", "right"],
    }
    table = sitting("human", game="meeresart", options={"board": sea, "figures": 1, "lifebuoy": True}, own_dice=True)
    table.play(HOST, "alone", "roll:2", f"A1>{first}", "together", "roll:1+1", f"A1>{second}")
    table.play(HOST, "together", "roll:1+2" if second == "left" else "roll:1+1", "A1>left", "together", "roll:1+1")
    return table


def in_sight(state):
    scene = Presentation(GAME, GAME.default_cast(1, EN), EN).frame(state).scene
    return [name for name, pose in scene.items() if pose.shown and name.startswith("sea-escorted")]


def reloaded(table):
    return rows.table_from({**rows.fixed_columns(table), **rows.changing_columns(table)}).state


@pytest.mark.parametrize(("spots", "seen"), [(("left", "right"), 0), (("right", "left"), 1)])
def test_a_table_shows_the_same_face_after_a_reload_in_its_log_and_after_a_takeback(spots, seen):
    table = after_fetching(*spots)
    assert in_sight(reloaded(table.table)) == [f"sea-escorted-{seen}"]
    [(_, before)] = with_states(GAME, table.table.options, table.log[-1:])
    assert in_sight(before) == [f"sea-escorted-{seen}"]
    table.play(HOST, "A1>right")
    table.take_back()
    assert in_sight(table.table.state) == in_sight(reloaded(table.table)) == [f"sea-escorted-{seen}"]


def test_faces_are_no_part_of_a_position_or_of_equality():
    one, other = (after_fetching(*spots).table.state for spots in (("left", "right"), ("right", "left")))
    other = replace(other, rescuers=one.rescuers)
    assert places(one) == places(other) == ["A1", "A1"]
    assert (one, hash(one), one.position()) == (other, hash(other), other.position())
    assert in_sight(one) != in_sight(other)


@pytest.mark.parametrize("identities", [[0], [1, 1], [0, 2], [-1, 0], [0, 1, 1]])
def test_identities_that_do_not_fit_the_position_are_ignored(identities):
    assert places(GAME.new({"swimmers": 2}).with_identities(identities)) == list(GAME.new({}).board.spots[:2])
